#pragma once

#include "files.h"

namespace batchfetch::bench {

/// The most resident memory that a process has had. Linux only; 0 elsewhere.
inline double peakMemoryMb(qint64 processId)
{
    const QString status = test::readFile(QString("/proc/%1/status").arg(processId));
    return status.section("VmHWM:", 1).simplified().section(' ', 0, 0).toDouble() / 1024;
}

} // namespace batchfetch::bench
