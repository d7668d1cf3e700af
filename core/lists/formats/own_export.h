#pragma once

#include "lists/url_list.h"

class QJsonArray;
class QJsonObject;

namespace batchfetch {

/// What the header of a table says about it being one of our own exports, of any release.
class OwnExport {
public:
    /// Nothing for anyone else's table. `sample` is its first rows.
    static std::optional<OwnExport> recognise(const QStringList &names, const QList<QStringList> &sample);

    /// Whether a column holds old results, and is not the user's.
    [[nodiscard]] bool isResult(qsizetype column) const { return m_results.contains(column); }
    /// That old results are left out, and which columns are kept although they may be ours.
    [[nodiscard]] const QString &notice() const { return m_notice; }
    /// The row that `url` was when the record with `cells` was written.
    [[nodiscard]] ListRow row(const QString &url, const QStringList &cells) const;

private:
    QList<qsizetype> m_results;
    QString m_notice;
    qsizetype m_requestUrl = -1;
    qsizetype m_redirectChain = -1;
    qsizetype m_finalUrl = -1;
    qsizetype m_message = -1;
};

/// For a list that is an export, in any format.
QString noticeOfOwnExport();

/// An export's `url` is the whole line as typed, of which only the start may have been fetched. What was
/// requested first tells. A row that was never sent, or lost those columns, has only the mark in its message.
ListRow rowAsFetched(const QString &typed, const QString &requested, QStringView message);
/// From the cells of those two columns.
QString firstRequested(const QString &redirectChain, const QString &finalUrl);

/// `redirect_chain` as CSV has it, as far as the first hop.
QString chainOfJsonExport(const QJsonArray &hops);
/// The row of an object with a `url`, which may be a line of an export in JSON Lines.
ListRow rowOfJsonExport(const QJsonObject &object);

} // namespace batchfetch
