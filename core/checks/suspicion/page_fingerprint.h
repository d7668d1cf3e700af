#pragma once

#include "checks/page/page_reader.h"

#include <vector>

namespace batchfetch {

/// Enough of a page to tell whether another is the same but for a date, a number or an echo of its address.
class PageFingerprint {
public:
    PageFingerprint() = default;
    /// `page` has kept its start. `asked` is the address that it may echo.
    PageFingerprint(const Page &page, const WebUrl &asked);

    [[nodiscard]] bool isLike(const PageFingerprint &other) const;

private:
    /// Their hashes, sorted, and each once.
    using Words = std::vector<std::size_t>;

    static Words wordsOf(QStringView foldedText);
    /// How many of `ours` are neither among `theirs` nor in our address.
    [[nodiscard]] qsizetype surplus(const Words &ours, const Words &theirs) const;

    QString m_title;
    Words m_heading;
    Words m_text;
    Words m_address;
    qsizetype m_length = 0;
};

} // namespace batchfetch
