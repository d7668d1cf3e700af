#pragma once

#include "checks/checks.h"
#include "checks/page/page_reader.h"
#include "checks/record.h"

namespace batchfetch {

/// An expected status, in any of the forms that docs/pages.md gives.
class StatusSpec {
public:
    static std::optional<StatusSpec> parse(QStringView text);

    /// Returns the statuses that the spec applies to: those of the redirects, the final one, or all.
    [[nodiscard]] QList<int> comparedStatuses(const FetchResult &response) const;
    [[nodiscard]] bool isMetBy(const FetchResult &response) const;
    [[nodiscard]] bool allowsAtEnd(int status) const;
    /// Whether it has several steps, as "301 > 200" has.
    [[nodiscard]] bool isChain() const { return m_steps.size() > 1; }
    /// Whether it is written as "301 > *". It and the expected URL then describe only the first redirect.
    [[nodiscard]] bool isOfFirstRedirect() const { return m_isOfFirstRedirect; }

private:
    /// The inclusive ranges of the statuses that are allowed for one response.
    using Step = QList<std::pair<int, int>>;

    QList<Step> m_steps;
    bool m_isOfFirstRedirect = false;
};

/// Returns a sentence for each expected URL, status or checksum that is invalid, or an empty string.
QString describeInvalidExpectations(const Expectations &expected, const QString &rowUrl);

/// An expectation that a response did not meet, or that could not be checked.
struct UnmetExpectation {
    enum class Kind {
        Target,     ///< It is about the final URL or the status.
        Response,   ///< It is about anything else that an unsure response, such as a 429, cannot show.
        Connection, ///< It can be checked whatever the status is.
        Undecided,  ///< It could not be checked.
    };

    Kind kind;
    CauseId cause;
    /// Says what was expected and what was found.
    QString sentence;
};

/// `expected` must be valid. `page` may be null if no expectation is about the page.
QList<UnmetExpectation> findUnmetExpectations(const Expectations &expected, const FetchResult &response,
                                              const Page *page);

/// Returns true if the final status is one that the row is expected to end with.
bool endsWithExpectedStatus(const Expectations &expected, const FetchResult &response);

} // namespace batchfetch
