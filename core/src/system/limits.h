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

/// How many more bytes this process may map. Nothing if there is no limit.
std::optional<qint64> freeAddressSpace();
/// Under such a limit, keeps glibc from setting 64 MiB aside for every thread's heap. It holds for the whole
/// process, so the library leaves it to the programs.
void economiseOnAddressSpace();

} // namespace batchfetch
