#pragma once

#include "fetch/report/cells.h"

#include <batchfetch/verdict.h>

#include <span>

namespace batchfetch {

/// A column that writeReport() writes. The programs write the same ones by default, and add their own.
struct DefaultColumn {
    const char *name;
    Value (*value)(const FetchResult &result, const Judgement &judgement);
};

/// Their names and order never change, because scripts depend on them. The last, `headers`, is a default only
/// in JSON Lines.
std::span<const DefaultColumn> defaultColumnTable();

/// An empty cell if there is no number.
inline Value numberOrEmpty(std::optional<qint64> number)
{
    return number ? Value(*number) : Value();
}

} // namespace batchfetch
