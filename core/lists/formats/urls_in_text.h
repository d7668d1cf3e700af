#pragma once

#include "lists/url_list.h"

#include <functional>

namespace batchfetch {

/// Returns the position of the next http:// or https://, or -1.
qsizetype findHttp(QStringView text, qsizetype from = 0);
/// Counts every http:// and https://, including those inside another URL.
qsizetype countHttp(QStringView text);
/// Returns the URL at `start` in prose, Markdown, HTML or JSON, without the punctuation around it.
QStringView urlAt(QStringView text, qsizetype start);
/// Returns true if the text starts with a host that has www. or a path, unlike a word such as Node.js.
bool startsWithDefiniteHost(QStringView text);
/// Returns true for a bare name such as example.com, but not for Node.js or report.pdf.
bool isLikeDomain(QStringView word);
/// Returns true if a line that starts with a URL contains another one.
bool containsSecondUrl(QStringView line);

/// Adds an unescaped row for each URL in a line, and returns how many. It stops just past maxListRows.
qsizetype addUrlsInText(QStringView line, ListRows &rows);
/// Returns the row for a line that starts with a URL. Words after the URL stay in `typed` and are not
/// fetched.
ListRow rowOfLine(QStringView line);
/// Removes an AsciiDoc label, as in URL[label], from the URL that the row fetches.
ListRow withoutLabel(const ListRow &row);

/// Returns true if `fitting` accepts more than half of the first 100 lines that are not comments.
bool mostLinesFit(QStringView text, const std::function<bool(const QString &)> &fitting);
bool isBlank(QStringView text);
/// `line` must be trimmed.
bool isCodeFence(QStringView line);
/// Finds the line of each use of a key, which QJsonDocument does not report.
QList<int> linesOfJsonKey(QStringView text, QStringView quotedKey);
/// CRLF counts as one line end.
int countLineEnds(QStringView text);

/// Recognises comment lines and code fences, and counts the comments that contain a URL.
class CommentLines {
public:
    /// Returns true if the trimmed `line` is to be skipped. A Markdown heading with a link is not a comment.
    bool skip(QStringView line);
    void addNotice(QStringList &notices) const;

private:
    qsizetype m_withUrls = 0;
};

} // namespace batchfetch
