#include "lists/formats/redirect_rules.h"

namespace batchfetch {

RedirectRules::RedirectRules()
{
    m_list.columnNames = {QString(), QString()};
    m_list.expectUrlColumn = 0;
    m_list.expectStatusColumn = 1;
}

void RedirectRules::add(const QString &source, const QString &target, const QString &status, int line)
{
    addRow({.typed = source, .url = source, .note = {}, .line = line}, target, status);
}

void RedirectRules::addUnreadable(QStringView text, int line)
{
    addRow({.typed = text.toString(),
            .url = {},
            .note = Text::tr("The line is not a whole rule."),
            .line = line},
           {}, {});
}

void RedirectRules::addRow(const ListRow &row, const QString &target, const QString &status)
{
    m_list.rows.append(row);
    m_list.cells.addCell(target);
    m_list.cells.addCell(status);
    m_list.cells.endRow();
}

Fallible<UrlList> RedirectRules::finish(const QStringList &notices)
{
    if (isOverfull())
        return tooManyRows();
    m_list.notices.append(
        Text::tr("These are redirect rules: each row must end at its target, with its status."));
    if (m_patterns > 0) {
        m_list.notices.append(counted(m_patterns,
                                      Text::tr("Skipped %1 rule with a wildcard, a pattern or a condition."),
                                      Text::tr("Skipped %1 rules with wildcards, patterns or conditions.")));
    }
    m_list.notices += notices;
    return std::move(m_list);
}

bool mostLinesFit(QStringView text, const std::function<bool(const QString &)> &fitting)
{
    int lines = 0;
    int fit = 0;
    while (!text.isEmpty() && lines < 100) {
        if (const QStringView line = trimInvisible(takeLine(text));
            !line.isEmpty() && !line.startsWith(u'#')) {
            ++lines;
            fit += fitting(line.left(2000).toString()) ? 1 : 0;
        }
    }
    return fit * 2 > lines;
}

} // namespace batchfetch
