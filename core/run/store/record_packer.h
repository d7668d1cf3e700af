#pragma once

#include <run/core_values.h>

#include <QHash>

namespace batchfetch {

/// Turns a record, all but its body, into a few hundred bytes where its strings and lists would take
/// thousands. A site sends much the same headers with every page, so those and messages are kept once, in the
/// packer. The bytes are therefore no format to store: only this packer or a later copy unpacks them.
class RecordPacker {
public:
    QByteArray pack(const RowRecord &record);
    [[nodiscard]] RowRecord unpack(QByteArrayView bytes) const;

private:
    class Packing;
    class Unpacking;

    QByteArrayList m_repeats;
    QHash<QByteArray, qsizetype> m_numberOfRepeat;
};

} // namespace batchfetch
