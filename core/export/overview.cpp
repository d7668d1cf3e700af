#include "export/overview.h"

#include "base/masking.h"
#include "base/url/web_url.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>

namespace batchfetch {
namespace {

QString formatDate(const QString &isoTime)
{
    return QLocale(QLocale::English)
        .toString(QDateTime::fromString(isoTime, Qt::ISODate).toLocalTime(), u"d MMMM yyyy, HH:mm t");
}

QString nameOfSource(const Row &row)
{
    const QString file = fileNameOf(row);
    return file.isEmpty() ? hostOf(startsWithHttp(row.source) ? row.source : row.fetchUrl) : file;
}

/// A label that is an instruction to the program would puzzle a reader, so those have sentences of their own.
QString describeCheck(const Setting &setting, const QString &value)
{
    if (setting.name == u"expect-indexable")
        return Text::tr("Search engines must be allowed to index each page.");
    if (setting.name == u"probe")
        return Text::tr("Each page was compared with its site's answer to a made-up address.");
    if (setting.name == u"watch")
        return Text::tr("The text of each page was watched for changes.");
    if (setting.name == u"browser")
        return Text::tr(
            "Links that did not pass were also loaded in a browser, where their messages say so.");
    if (setting.name == u"render")
        return Text::tr("Each web page was also loaded in a browser, and judged by what that showed.");
    if (setting.name == u"expect-cert-days")
        return Text::tr("Certificates must be valid for %1 more days.").arg(excerpt(value));
    return value.isEmpty() ? Text::tr("%1.").arg(setting.label)
                           : Text::tr("%1: %2").arg(setting.label, excerpt(value));
}

QStringList checksOfColumns(const ListLayout &list)
{
    QStringList checks;
    if (list.expectUrlColumn >= 0)
        checks.append(Text::tr("Each link must end at the address that the redirect map gives."));
    if (list.expectStatusColumn >= 0)
        checks.append(Text::tr("Each link must have the status that the list gives."));
    if (!list.expectTextColumns.isEmpty())
        checks.append(Text::tr("Each page must show the text that the list gives."));
    if (list.expectSha256Column >= 0)
        checks.append(Text::tr("Each download must have the checksum that the list gives."));
    return checks;
}

} // namespace

QString fileNameOf(const Row &row)
{
    const bool isFile = !startsWithHttp(row.source) && row.source != Text::tr("standard input") &&
                        row.source != Text::tr("pasted");
    return isFile ? QFileInfo(row.source).fileName() : QString();
}

QString nameOfList(const RunRows &rows)
{
    if (rows.count() == 0)
        return {};
    const QString first = nameOfSource(rows.at(0));
    if (first.isEmpty())
        return Text::tr("a list of URLs");
    const qsizetype listed = rows.info().layout.linkRules.listedRows;
    const QString last = nameOfSource(rows.at(listed > 0 ? listed - 1 : rows.count() - 1));
    return last.isEmpty() || last == first ? first : Text::tr("%1 and others").arg(first);
}

RowDigest Overview::add(const Row &row)
{
    RowDigest digest = RowDigest::of(*row.record, row.previous, row.sitemap, m_hosts);
    if (row.awaitsComparison)
        digest.change = Change::None;
    m_tally.add(digest);
    m_merged.add(digest.moveKey);
    if (digest.group == "moved")
        m_moved.append({row.index, digest});
    else
        m_summary.add(row.index, digest);
    return digest;
}

Summary Overview::summary() const
{
    SummaryBuilder builder = m_summary;
    for (const auto &[index, digest] : m_moved)
        builder.add(index, regrouped(digest));
    return builder.build(m_hosts.names(), m_hosts.names().size());
}

QString Overview::title() const
{
    return Text::tr("Link check: %1").arg(listName());
}

QString Overview::date() const
{
    return formatDate(m_run.started);
}

QString Overview::comparedWith() const
{
    const Comparison &earlier = m_run.comparison;
    return earlier.started.isEmpty()
               ? Text::tr("Compared with %1.").arg(earlier.source)
               : Text::tr("Compared with the check of %1.").arg(formatDate(earlier.started));
}

QString Overview::selection() const
{
    return m_tally.total() == m_listRows ? QString()
                                         : Text::tr("This covers %1 of the %2 rows that were checked.")
                                               .arg(formatCount(m_tally.total()), formatCount(m_listRows));
}

QStringList Overview::checks() const
{
    const Settings &settings = m_run.settings.values;
    const auto has = [&](const char *name) { return settings.contains(QLatin1String(name)); };
    QStringList checks{m_run.layout.sitemaps.isEmpty()
                           ? Text::tr("Each link in the list was requested, without running JavaScript.")
                           : Text::tr("Each page in the sitemap was requested, without running JavaScript.")};
    if (const LinkRules &links = m_run.layout.linkRules; links.crawledRows > 0)
        checks = {Text::tr("The site was crawled from page to page, without running JavaScript. Each link, "
                           "image, script and stylesheet on those pages was requested.")};
    else if (links.readsListedPages)
        checks.append(Text::tr("So was each link, image, script and stylesheet on those pages."));
    if (!m_run.layout.sheet.isEmpty())
        checks.append(Text::tr("The list is the sheet “%1”.").arg(excerpt(m_run.layout.sheet)));
    if (has("head"))
        checks.append(Text::tr("Only the headers were requested, so no page was read."));
    else if (has("inspect") || has("probe"))
        checks.append(
            Text::tr("Pages that answered were read, to find error pages that claim success, parked "
                     "domains, logins and missing anchors."));
    for (const QString &mapping : settings.value(QStringLiteral("staging")))
        checks.append(
            Text::tr("%1 was tested on a staging server.").arg(namedHost(mapping.section(u'=', 0, 0))));
    if (has("resolve") || has("connect-to"))
        checks.append(Text::tr("Some hosts were tested on another server than their public one."));
    if (has("insecure"))
        checks.append(Text::tr("Certificates were not checked."));
    checks += checksOfColumns(m_run.layout);
    for (const Setting &setting : allSettings()) {
        if (setting.group != Setting::Group::Checks || defaultSettings().contains(setting.name))
            continue;
        for (const QString &value : settings.value(setting.name))
            checks.append(describeCheck(setting, maskedText(value)));
    }
    return checks;
}

} // namespace batchfetch
