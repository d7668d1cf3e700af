#pragma once

#include <QString>

namespace batchfetch {

/// Appends one cell: quoted by RFC 4180 where it must be, and with an apostrophe in front where a spreadsheet
/// would run it as a formula.
void appendCell(QString &record, QStringView cell, QChar separator = u',');

/// Takes that apostrophe off again.
QString unguardFormula(const QString &cell);

} // namespace batchfetch
