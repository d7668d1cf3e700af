#pragma once

#include "runs/row.h"
#include "runs/settings/settings.h"

namespace batchfetch {

/// What a run is compared with.
struct Comparison {
    /// Such as "run 3", or a file's name. Empty if there was nothing to compare with.
    QString source;
    /// How many of its URLs are no longer in the list.
    qsizetype departed = 0;
};

/// A Comparison, with the previous result of each row of one list.
struct Baseline : Comparison {
    /// May be shorter than the list.
    QList<std::optional<PreviousResult>> previous{};
};

/// How far a run has come, apart from its rows.
struct RunClock {
    /// Time spent fetching. All times of a run are on this clock, which stands still between its batches.
    std::chrono::milliseconds elapsed{0};
    /// The rows whose turn never came ran out of time, and were not cancelled.
    bool timedOut = false;
    /// Its latest batch came to an end of any kind, and the program was not killed first.
    bool ended = false;
    /// It has ended, and its results have reached the user. Only then do its faults count as known.
    bool delivered = false;
};

/// All that a file says about one run, but for its rows.
struct RunInfo {
    /// From 1. A run that is not saved has 0.
    int number = 0;
    /// In ISO 8601 and UTC.
    QString started;
    qsizetype rows = 0;
    ListLayout layout;
    StoredSettings settings;
    Comparison comparison;
    RunClock clock;
    /// Counts the changes to it, which tells a writer whether another has been at it.
    qint64 revision = 0;
};

} // namespace batchfetch
