#pragma once

#include "base/cause_table.h"

#include <iterator>
#include <optional>

namespace batchfetch {

/// Refers to an entry of causeTable. The default value means that there is no cause.
class CauseId {
public:
    static constexpr std::size_t count = std::size(causeTable);

    constexpr CauseId() = default;
    /// Takes a code such as "soft-404". A code that is not in the table does not compile.
    consteval CauseId(const char *code)
    {
        while (causeTable[m_index].code != code)
            ++m_index;
    }
    CauseId(Cause cause);
    /// For a code that was read from a file. Returns nothing if this release does not know it.
    static std::optional<CauseId> fromCode(QStringView code);
    /// The index must be below `count`.
    static CauseId fromIndex(std::size_t index);

    [[nodiscard]] std::size_t index() const { return m_index; }
    [[nodiscard]] const CauseInfo &info() const { return causeTable[m_index]; }
    [[nodiscard]] QString code() const;
    [[nodiscard]] bool isNone() const { return m_index == 0; }

    friend bool operator==(CauseId, CauseId) = default;

private:
    quint8 m_index = 0;
};

/// Returns the cause of a fetch result. The response's status takes precedence over the failure in `cause`.
/// If `cause` is not set, as in a result that a program has built itself, the outcome decides.
Cause causeOf(const FetchResult &result);

/// Whether the status only means that the server refuses this request or client, so the page may well exist.
bool isUnsureStatus(int status);
inline bool isBrokenStatus(int status)
{
    return status >= 400 && !isUnsureStatus(status);
}
/// Whether an HTTP proxy may have produced the status without reaching the server.
bool mayComeFromProxy(const FetchResult &result);
/// Whether a header says that bot protection has answered instead of the site.
bool isChallenge(const FetchResult &result);
/// Whether the response is a rate limit: 429, or 503 with Retry-After.
bool asksToSlowDown(const FetchResult &result);

} // namespace batchfetch
