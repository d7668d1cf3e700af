#include "base/formula_guard.h"

#include <QRegularExpression>

namespace batchfetch {

bool isFormula(QStringView cell)
{
    if (cell.isEmpty() || !QStringView(u"=+-@＝＋－＠\t\r\n").contains(cell.front()))
        return false;
    // A number may have a decimal comma or digit groups, as in European spreadsheets.
    static const QRegularExpression plainNumber(
        QStringLiteral(R"(\A[+-][.,]?[0-9][0-9.,]*+([eE][+-]?[0-9]+)?\z)"));
    return !plainNumber.match(cell.toString()).hasMatch();
}

QString guardAfterSemicolons(QStringView cell)
{
    // Numbers are guarded too, because such a cell would continue through the commas that follow.
    static const QRegularExpression beforeSign(QStringLiteral(";(?=[-=+@＝＋－＠])"));
    return cell.toString().replace(beforeSign, QStringLiteral(";'"));
}

QString unguardFormula(QString cell)
{
    static const QRegularExpression guard(QStringLiteral(";'(?=[-=+@＝＋－＠])"));
    if (cell.contains(u";'"))
        cell.replace(guard, QStringLiteral(";"));
    return cell.startsWith(u'\'') && isFormula(QStringView(cell).sliced(1)) ? cell.sliced(1) : cell;
}

} // namespace batchfetch
