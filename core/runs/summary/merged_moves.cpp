#include "runs/summary/merged_moves.h"

#include "base/text.h"
#include "checks/indexing/indexing.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// This is FNV-1a. Unlike qHash(), it is the same in every process.
quint64 stableHash(QStringView text)
{
    quint64 hash = 0xcbf29ce484222325;
    for (const QChar c : text)
        hash = (hash ^ c.unicode()) * 0x100000001b3;
    return hash;
}

/// Returns the same key for URLs that are different spellings of one page.
QString pageKeyOf(const QString &url)
{
    static const QRegularExpression incidental(
        QStringLiteral(R"(\Ahttps?://(www\.)?|/*((index|default)\.\w+|\.(html?|php|aspx?))?\z)"));
    QStringList parameters = url.section(u'?', 1).split(u'&', Qt::SkipEmptyParts);
    parameters.removeIf(isTrackingParameter);
    const QString page = url.section(u'?', 0, 0).toLower().remove(incidental);
    return parameters.isEmpty() ? page : QString(page + u'?' + parameters.join(u'&').toLower());
}

} // namespace

quint64 keyWithUrl(QStringView subject, QStringView url)
{
    const quint64 ofUrl = stableHash(url);
    return stableHash(subject) << RowDigest::urlBits | static_cast<quint16>(ofUrl ^ ofUrl >> 32U);
}

quint64 moveKeyOf(const RowRecord &record)
{
    if (!isPermanentRedirect(record))
        return 0;
    const QString page = pageKeyOf(record.facts.redirects.first().url);
    const QString target = pageKeyOf(record.facts.finalUrl);
    return page == target ? 0 : keyWithUrl(QString(target + record.facts.fragment), page);
}

QString MergedMoves::reason()
{
    return Text::tr("Several different pages lead to the same new address.");
}

void MergedMoves::add(quint64 moveKey)
{
    if (moveKey == 0 || m_keys.contains(moveKey))
        return;
    m_keys.insert(moveKey);
    ++m_pagesOfTarget[moveKey >> RowDigest::urlBits];
}

bool MergedMoves::has(quint64 moveKey) const
{
    constexpr int minMergedPages = 3;
    return m_pagesOfTarget.value(moveKey >> RowDigest::urlBits) >= minMergedPages;
}

RowDigest MergedMoves::regrouped(RowDigest row) const
{
    if (row.group == "moved" || row.group == "merged-move")
        row.group = has(row.moveKey) ? CauseId("merged-move") : CauseId("moved");
    return row;
}

void regroupMergedMoves(QList<RowDigest> &rows)
{
    MergedMoves merged;
    for (const RowDigest &row : std::as_const(rows))
        merged.add(row.moveKey);
    // Writing copies a list that is shared, so it is left alone unless a row changes its group.
    const auto staysInGroup = [&](const RowDigest &row) { return merged.regrouped(row).group == row.group; };
    if (std::ranges::all_of(std::as_const(rows), staysInGroup))
        return;
    for (RowDigest &row : rows)
        row = merged.regrouped(row);
}

QString doubtOfRow(const RowRecord &record, const RowDigest &digest)
{
    if (digest.group == "merged-move")
        return MergedMoves::reason();
    return digest.group == "doubtful-move" && isPermanentRedirect(record) ? doubtAboutRedirect(record)
                                                                          : QString();
}

} // namespace batchfetch
