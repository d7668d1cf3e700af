#include "fetch/report/writer.h"

#include "base/writing.h"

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
