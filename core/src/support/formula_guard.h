#pragma once

#include <QString>

namespace batchfetch {

/// Whether a spreadsheet would run the cell, unless it gets an apostrophe in front.
bool isFormula(QStringView cell);

/// Takes that apostrophe off again.
QString unguardFormula(const QString &cell);

} // namespace batchfetch
