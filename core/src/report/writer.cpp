#include "report/writer.h"

#include "support/writing.h"

namespace batchfetch {

bool Writer::finish()
{
    return flushAll(m_device);
}

bool Writer::write(QStringView text)
{
    return writeAll(m_device, text.toUtf8());
}

} // namespace batchfetch
