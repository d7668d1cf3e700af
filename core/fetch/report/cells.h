#pragma once

#include <batchfetch/fetch_result.h>
#include <batchfetch/verdict.h>

#include <span>
#include <variant>

namespace batchfetch {

using NamedCells = QList<std::pair<QString, QString>>;
/// The value of one cell. An empty cell is std::monostate or an empty string.
using Value = std::variant<std::monostate, qint64, bool, QString, QList<Redirect>, QList<Header>, NamedCells>;

QString toText(const Value &value);

/// Appends one CSV cell. It is quoted where RFC 4180 requires that, and gets an apostrophe in front where a
/// spreadsheet would run it as a formula.
void appendCell(QString &record, QStringView cell, QChar separator = u',');
/// One line of CSV, with its CRLF.
QString csvRecord(const QList<Value> &values, QChar separator = u',');
/// One line of JSON Lines: an object with its keys in the order of `names`.
QString jsonRecord(const QStringList &names, const QList<Value> &values);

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
