#pragma once

namespace batchfetch {

/// Process-wide settings that suit the two programs, and that a library must not make for its host.
void prepareProcessForFetching();

} // namespace batchfetch
