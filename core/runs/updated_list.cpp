#include "runs/updated_list.h"

#include "base/url/password.h"

namespace batchfetch {
namespace {

/// A redirected row has no message, but its note should say why it still has the old URL.
QString noteOn(const RowRecord &record)
{
    QString note = record.judgement.message;
    if (record.judgement.verdict == Verdict::Redirected && leadsElsewhere(record)) {
        if (isPermanentRedirect(record))
            appendSentence(note, doubtAboutRedirect(record));
        appendSentence(note, (isPermanentRedirect(record) ? Text::tr("It redirects permanently to %1")
                                                          : Text::tr("It redirects temporarily to %1"))
                                 .arg(redirectTarget(record)));
    }
    return note;
}

QString keptByUser()
{
    return Text::tr("You chose to keep the old address.");
}

QString describeLeftMoves(const QList<Move> &moves)
{
    QMap<QString, qsizetype> rowsByReason;
    for (const Move &move : moves) {
        const QString reason = move.to.doubt.isEmpty() ? keptByUser() : move.to.doubt;
        if (!move.isChosen)
            rowsByReason[move.isTyped && reason != keptByUser()
                             ? Text::tr("The replacement did not pass its check.")
                             : reason] += move.rows;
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
        m_results[row.fetchUrl].append({record.judgement.verdict, noteOn(record)});
    const quint64 key = moveKeyOf(record);
    m_merged.add(key);
    const Decision decision = decisionOn(record);
    Move move{row.fetchUrl, decision.replacement, !decision.replacement.url.isEmpty()};
    if (!move.isTyped && !isPermanentRedirect(record))
        return;
    if (!move.isTyped) {
        move.to = {redirectTarget(record), titleOf(record), doubtAboutRedirect(record)};
        move.key = key;
    }
    if (decision.keepsUrl)
        move.to.doubt = keptByUser();
    if (!m_moveOfUrl.contains(move.from)) {
        m_moveOfUrl.insert(move.from, m_moves.size());
        m_moves.append(move);
    }
    ++m_moves[m_moveOfUrl.value(move.from)].rows;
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
    QList<Move> moves = m_moves;
    for (Move &move : moves) {
        if (move.to.doubt.isEmpty() && m_merged.has(move.key))
            move.to.doubt = MergedMoves::reason();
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
