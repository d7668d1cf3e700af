#pragma once

#include <batchfetch/verdict.h>

#include <array>
#include <optional>

namespace batchfetch {

/// In the order in which summaries list them.
inline constexpr std::array allVerdicts{Verdict::Ok,       Verdict::Redirected, Verdict::Broken,
                                        Verdict::Mismatch, Verdict::Unsure,     Verdict::Unchecked,
                                        Verdict::Skipped};

/// The worst comes first.
inline constexpr std::array verdictsBySeverity{Verdict::Broken,    Verdict::Mismatch,   Verdict::Unsure,
                                               Verdict::Unchecked, Verdict::Redirected, Verdict::Ok,
                                               Verdict::Skipped};

constexpr bool passed(Verdict verdict)
{
    return verdict == Verdict::Ok || verdict == Verdict::Redirected;
}

constexpr bool failed(Verdict verdict)
{
    return verdict == Verdict::Broken || verdict == Verdict::Mismatch;
}

/// Whether the row neither passed nor was skipped.
constexpr bool needsAttention(Verdict verdict)
{
    return !passed(verdict) && verdict != Verdict::Skipped;
}

/// Whether the link was checked, so that its result can be compared with that of another run.
constexpr bool wasChecked(Verdict verdict)
{
    return verdict != Verdict::Unchecked && verdict != Verdict::Skipped;
}

/// The reverse of verdictName(). It ignores case and surrounding spaces.
std::optional<Verdict> verdictNamed(QStringView name);

} // namespace batchfetch
