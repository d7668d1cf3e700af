#include "lists/formats/server/redirect_rules.h"

namespace batchfetch {

void RedirectRules::add(const ListRow &source, const QString &target, const QString &status)
{
    m_list.rows.append(source);
    m_list.cells.addCell(target);
    // A rule describes one redirect, and another rule may redirect its target again.
    m_list.cells.addCell(target.isEmpty() ? status : QString(status + QLatin1String(" > *")));
    m_list.cells.endRow();
}

void RedirectRules::addUnreadable(QStringView text, int line)
{
    add({text.toString(), {}, Text::tr("The line is not a complete rule."), 0, line}, {}, {});
}

Fallible<UrlList> RedirectRules::finish(const QStringList &notices)
{
    if (isOverLimit())
        return tooManyRows();
    m_list.columnNames = {QString(), QString()};
    m_list.expectUrlColumn = 0;
    m_list.expectStatusColumn = 1;
    m_list.serverFileKind = Text::tr("These are redirect rules");
    m_list.notices.append(
        Text::tr("These are redirect rules: each row must redirect to its target, with its status."));
    addCountNotice(m_list.notices, m_patterns,
                   Text::tr("Skipped %1 rule with a wildcard, a pattern or a condition."),
                   Text::tr("Skipped %1 rules with wildcards, patterns or conditions."));
    m_list.notices += notices;
    return std::move(m_list);
}

} // namespace batchfetch
