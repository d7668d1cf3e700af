#pragma once

#include "lists/update/list_update.h"
#include "runs/run_rows.h"
#include "runs/summary/merged_moves.h"

namespace batchfetch {

/// A new URL for the rows that have one old URL.
struct Move {
    /// The old URL, as in Replacements.
    QString from;
    /// Its doubt says why the move must be reviewed.
    Replacement to;
    /// The user has typed or accepted the new URL. Otherwise it is the target of a permanent redirect.
    bool isTyped = false;
    /// At first, only the moves without a doubt are chosen.
    bool isChosen = false;
    qsizetype rows = 0;
    /// See moveKeyOf(). It is 0 if the user has typed the URL.
    quint64 key = 0;
};

/// Collects from a run's rows what can change in the user's list, and writes that list.
class ListUpdater {
public:
    /// Only with `keepsResults` can the list be annotated.
    ListUpdater(EditableList list, ListOrigin origin, bool keepsResults);

    void add(const Row &row);
    /// Calls add() for every row that matters. This call blocks.
    [[nodiscard]] std::optional<Problem> addAll(const RunRows &rows);

    /// Returns the moves in input order.
    [[nodiscard]] QList<Move> moves() const;
    [[nodiscard]] bool canAnnotate() const { return m_keepsResults; }
    /// Applies those of `reviewed` that are chosen, and counts the others in the notice. This call blocks.
    [[nodiscard]] Fallible<UpdatedFile> write(const QList<Move> &reviewed, bool annotates) const;

private:
    EditableList m_list;
    ListOrigin m_origin;
    bool m_keepsResults;
    /// The rows of a sitemap, one per line. The user's own list has only the sitemap's URL.
    QString m_entries;
    QList<Move> m_moves;
    QHash<QString, qsizetype> m_moveOfUrl;
    MergedMoves m_merged;
    LinkResults m_results;
};

} // namespace batchfetch
