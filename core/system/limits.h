#pragma once

#include <QtGlobal>

#include <optional>

namespace batchfetch {

/// How many more descriptors this process may open.
int freeDescriptors();
/// Whether it can open a few right now. Far cheaper than counting them.
bool canOpenDescriptors();

/// The usual soft limit is too low for hundreds of lookups that each wait on several name servers. For the
/// programs, as it holds for the whole process.
void raiseDescriptorLimit();

/// The bytes of memory that this process occupies, or 0 where the system does not say.
qint64 residentMemory();
/// Hands freed memory back to the system, so that residentMemory() falls.
void releaseFreeMemory();

/// How many more bytes this process may map. Nothing if there is no limit.
std::optional<qint64> freeAddressSpace();
/// Under such a limit, keeps glibc from setting 64 MiB aside for every thread's heap. It holds for the whole
/// process, so the library leaves it to the programs.
void economiseOnAddressSpace();

} // namespace batchfetch
