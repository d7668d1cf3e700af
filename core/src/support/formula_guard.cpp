#include "support/formula_guard.h"

#include <QRegularExpression>

namespace batchfetch {

bool isFormula(QStringView cell)
{
    if (cell.isEmpty() || !QStringView(u"=+-@\t\r").contains(cell.front()))
        return false;
    // With a decimal comma or digit groups too, as a European sheet has them.
    static const QRegularExpression plainNumber(
        QStringLiteral(R"(\A[+-][.,]?[0-9][0-9.,]*+([eE][+-]?[0-9]+)?\z)"));
    return !plainNumber.match(cell.toString()).hasMatch();
}

QString unguardFormula(const QString &cell)
{
    return cell.startsWith(u'\'') && isFormula(QStringView(cell).sliced(1)) ? cell.sliced(1) : cell;
}

} // namespace batchfetch
