#pragma once

#include <QString>

namespace batchfetch {

/// Waits until what has been written is on the disk.
bool syncToDisk(int descriptor);

/// Whether a path such as /dev/stdout stands for a descriptor that is open already, whatever file is behind
/// it.
bool namesADescriptor(const QString &path);

} // namespace batchfetch
