#pragma once

#include <QString>

namespace batchfetch {

/// Whether a spreadsheet would evaluate the cell as a formula unless an apostrophe is put before it.
bool isFormula(QStringView cell);

/// Inserts an apostrophe between each ; and a sign that starts a formula. A spreadsheet that splits CSV at
/// semicolons would start a new cell there.
QString guardAfterSemicolons(QStringView cell);

/// Removes both kinds of apostrophe again.
QString unguardFormula(QString cell);

} // namespace batchfetch
