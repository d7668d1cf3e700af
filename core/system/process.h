#pragma once

#include <functional>

namespace batchfetch {

/// Process-wide settings that suit the two programs, and that a library must not make for its host.
void prepareProcessForFetching();
/// Keeps their part of the environment from a program that is started meanwhile.
void withUsersEnvironment(const std::function<void()> &startProgram);

} // namespace batchfetch
