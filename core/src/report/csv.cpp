#include "report/csv.h"

#include "support/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace batchfetch {
namespace {

bool isFormula(QStringView cell)
{
    if (cell.isEmpty() || !QStringView(u"=+-@\t\r").contains(cell.front()))
        return false;
    // With a decimal comma or digit groups too, as a European sheet has them.
    static const QRegularExpression plainNumber(
        QStringLiteral(R"(\A[+-][.,]?[0-9][0-9.,]*+([eE][+-]?[0-9]+)?\z)"));
    return !plainNumber.match(cell.toString()).hasMatch();
}

} // namespace

void appendCell(QString &record, QStringView cell, QChar separator)
{
    const bool quoted = std::any_of(cell.begin(), cell.end(),
                                    [&](QChar c) { return c == separator || c == u'"' || isLineEnd(c); });
    if (quoted)
        record += u'"';
    if (isFormula(cell))
        record += u'\'';
    if (quoted)
        record += cell.toString().replace(u'"', QLatin1String("\"\"")) + u'"';
    else
        record += cell;
}

QString unguardFormula(const QString &cell)
{
    return cell.startsWith(u'\'') && isFormula(QStringView(cell).sliced(1)) ? cell.sliced(1) : cell;
}

} // namespace batchfetch
