#pragma once

#include <QStringList>

#include <optional>

namespace batchfetch {

/// What a row must be, as it was typed. What is empty asks nothing.
struct Expectations {
    QString url{};
    QString status{};
    bool permanent = false;
    std::optional<int> maxHops{};
    QStringList texts{};
    QStringList rejectedTexts{};
    /// Regular expressions.
    QStringList sources{};
    bool indexable = false;
    std::optional<int> certificateDays{};
};

/// What a run does about its rows besides fetching them.
struct Checks {
    bool inspects = false;
    /// Only with `inspects`.
    bool probes = false;
    /// Pages are read for their facts even if no check needs them.
    bool wantsFacts = false;
    /// For each row that has no cell in their place.
    Expectations expected{};
    /// Regular expressions.
    QStringList skipped{};
    bool skipsNonWeb = false;
};

} // namespace batchfetch
