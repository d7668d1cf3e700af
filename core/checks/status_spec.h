#pragma once

#include <batchfetch/fetch_result.h>

namespace batchfetch {

/// An expected status, in any of the forms that docs/pages.md gives.
class StatusSpec {
public:
    static std::optional<StatusSpec> parse(QStringView text);

    /// The statuses of a response that it is about: of the redirects, of the last answer, or of all.
    [[nodiscard]] QList<int> askedOf(const FetchResult &response) const;
    [[nodiscard]] bool isMetBy(const FetchResult &response) const;
    [[nodiscard]] bool allowsAtEnd(int status) const;

private:
    /// Ranges, with both ends.
    using Step = QList<std::pair<int, int>>;

    QList<Step> m_steps;
};

} // namespace batchfetch
