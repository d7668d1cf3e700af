#pragma once

#include "runs/updated_list.h"

#include <batchfetch/run.h>

namespace batchfetch {

/// A run after some of its decisions have changed.
struct Decided {
    RunRows rows;
    /// The earlier decision on each URL whose decision has changed. Passing it to setDecisions() undoes that.
    Decisions before{};
    /// The number of rows with those URLs.
    qsizetype changedRows = 0;
};

/// Changes the decision on a row's URL. The record is as the checks made it.
using DecisionEdit = std::function<void(Decision &decision, const RowRecord &record)>;

// The edits that the user can make. Only the last two change the note.

/// Accepting a permanent redirect also makes its target the replacement, since that is the page that the user
/// has seen.
DecisionEdit accepting();
DecisionEdit replacingWith(const Replacement &replacement);
/// Remembers the moves that the user has ticked or unticked. Other rows stay as they are.
DecisionEdit choosing(const QList<Move> &moves);
DecisionEdit noting(const QString &note);
DecisionEdit clearing();

// These two write decisions to the run file, and apply them to every row of the run that has one of their
// URLs. The run must be idle, and the last one in its file. They block, and change nothing if they fail.

Fallible<Decided> decide(const RunRows &rows, const QList<qsizetype> &indexes, const DecisionEdit &edit);
Fallible<Decided> setDecisions(const RunRows &rows, const Decisions &decisions);

/// Returns the request that tries a replacement which the user has typed for `row`, a row of `run`. It sends
/// the secrets in `settings` only where the run may send them. The `cookies` are from a login.
Fallible<RunRequest> requestForReplacement(const QString &typed, const Row &row, const RunRows &run,
                                           Settings settings, const QList<QNetworkCookie> &cookies = {});
/// `fetched` is the only row of such a request, and must be done.
Replacement replacementFrom(const Row &fetched);

} // namespace batchfetch
