#pragma once

#include <QString>

namespace batchfetch {

/// Whether a spreadsheet would run the cell, unless it gets an apostrophe in front.
bool isFormula(QStringView cell);

/// With an apostrophe between each ; and a formula's sign. A spreadsheet that splits CSV on ; starts a cell
/// there.
QString guardAfterSemicolons(QStringView cell);

/// Takes both kinds of apostrophe off again.
QString unguardFormula(QString cell);

} // namespace batchfetch
