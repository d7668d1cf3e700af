#pragma once

#include "base/verdicts.h"
#include "fetch/report/row.h"

#include <array>

namespace batchfetch {

enum class Change : quint8 { None, Broke, Fixed, Changed, New, Same };

/// In the order in which summaries give them.
inline constexpr std::array allChanges{Change::Broke, Change::Fixed, Change::Changed, Change::New,
                                       Change::Same};

/// The name in reports, which is empty for Change::None.
QString changeName(Change change);

Change changeOf(const RowRecord &now, const std::optional<PreviousResult> &before);
/// Change::None until the row is done.
Change changeOf(const Row &row);
/// When the row began to fail, counting from its last pass. Empty unless it is failing.
QString failingSince(const RowRecord &now, const std::optional<PreviousResult> &before);
/// What a later run will compare this result with.
std::optional<PreviousResult> asPrevious(const RowRecord &now, const std::optional<PreviousResult> &before);

} // namespace batchfetch
