#include "runs/updated_list.h"

#include "base/url/password.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// Returns the same key for URLs that are different spellings of one page.
QString pageKeyOf(const QString &url)
{
    static const QRegularExpression incidental(QStringLiteral(
        R"(\Ahttps?://(www\.)?|/*((index|default)\.\w+|\.(html?|php|aspx?))?(?=\?|\z)|[?&](utm_\w+|fbclid|gclid)=[^&]*)"));
    return url.toLower().remove(incidental);
}

/// A redirected row has no message, but its note should say why it still has the old URL.
QString noteOn(const RowRecord &record)
{
    QString note = record.judgement.message;
    if (record.judgement.verdict == Verdict::Redirected && !record.facts.redirects.isEmpty()) {
        appendSentence(note, (isPermanentRedirect(record) ? Text::tr("It redirects permanently to %1")
                                                          : Text::tr("It redirects temporarily to %1"))
                                 .arg(redirectTarget(record)));
    }
    return note;
}

QString describeLeftMoves(const QList<Move> &moves)
{
    QMap<QString, qsizetype> rowsByReason;
    for (const Move &move : moves) {
        if (!move.isChosen && !move.to.doubt.isEmpty())
            rowsByReason[move.isTyped ? Text::tr("The replacement did not pass its check.")
                                      : move.to.doubt] += move.rows;
    }
    QString text;
    for (const auto &[reason, rows] : rowsByReason.asKeyValueRange())
        appendSentence(text,
                       counted(rows, Text::tr("Left %1 link:"), Text::tr("Left %1 links:")) + u' ' + reason);
    return text;
}

} // namespace

ListUpdater::ListUpdater(EditableList list, ListOrigin origin, bool keepsResults)
    : m_list(std::move(list)), m_origin(std::move(origin)), m_keepsResults(keepsResults)
{
}

void ListUpdater::add(const Row &row)
{
    if (m_list.choices.readsSitemaps)
        m_entries += row.url + u'\n';
    if (!row.record)
        return;
    const RowRecord &record = *row.record;
    if (m_keepsResults)
        m_results.insert(row.fetchUrl, {record.judgement.verdict, noteOn(record)});
    const Replacement typed = decisionOn(record).replacement;
    if (!typed.url.isEmpty())
        addMove(row.fetchUrl, typed, true);
    if (!isPermanentRedirect(record))
        return;
    const FetchResult &facts = record.facts;
    const QString page = pageKeyOf(facts.redirects.first().url);
    if (page != pageKeyOf(facts.finalUrl)) {
        const QString target = pageKeyOf(facts.finalUrl) + facts.fragment;
        m_targetOfUrl.insert(row.fetchUrl, target);
        m_pagesOfTarget[target].insert(page);
    }
    if (typed.url.isEmpty()) {
        addMove(row.fetchUrl,
                {redirectTarget(record), record.page ? record.page->title : QString(),
                 doubtAboutRedirect(record)},
                false);
    }
}

void ListUpdater::addMove(const QString &from, const Replacement &to, bool isTyped)
{
    if (!m_moveOfUrl.contains(from)) {
        m_moveOfUrl.insert(from, m_moves.size());
        m_moves.append({from, to, isTyped});
    }
    ++m_moves[m_moveOfUrl.value(from)].rows;
}

std::optional<Problem> ListUpdater::addAll(const RunRows &rows)
{
    const bool needsAll = m_keepsResults || m_list.choices.readsSitemaps;
    return rows.forEach(rows.indexesOfDigests([&](const RowDigest &row) {
        return needsAll || row.hasMoved || row.hasDecision;
    }),
                        [this](const Row &row) {
                            add(row);
                            return true;
                        });
}

QList<Move> ListUpdater::moves() const
{
    // If this many pages lead to one target, they have usually been removed.
    constexpr qsizetype minMergedPages = 3;
    QList<Move> moves = m_moves;
    for (Move &move : moves) {
        if (!move.isTyped && move.to.doubt.isEmpty() &&
            m_pagesOfTarget.value(m_targetOfUrl.value(move.from)).size() >= minMergedPages)
            move.to.doubt = Text::tr("Several different pages lead to the same new address.");
        move.isChosen = move.to.doubt.isEmpty();
    }
    return moves;
}

Fallible<UpdatedFile> ListUpdater::write(const QList<Move> &reviewed, bool annotates) const
{
    ListChanges changes{.results = annotates ? std::optional(m_results) : std::nullopt};
    for (const Move &move : reviewed) {
        if (move.isChosen && !hasMaskedPassword(move.to.url))
            changes.replacements.insert(move.from, move.to.url);
    }
    auto file =
        m_list.choices.readsSitemaps
            ? updateList({m_entries, {.fileName = Text::tr("sitemap"), .baseUrl = m_list.choices.baseUrl}},
                         {}, changes)
            : updateList(m_list, m_origin, changes);
    if (file)
        appendSentence(file->notice, describeLeftMoves(reviewed));
    return file;
}

} // namespace batchfetch
