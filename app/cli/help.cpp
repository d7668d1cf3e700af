#include "help.h"

#include "export/formats.h"
#include "runs/settings/settings.h"

namespace batchfetch::cli {
namespace {

constexpr qsizetype helpWidth = 79;
constexpr qsizetype helpIndent = 27;

QCommandLineOption flag(QAnyStringView longName, QAnyStringView valueName, const QString &help)
{
    static const QMap<QStringView, QChar> letters{{u"concurrency", u'j'}, {u"header", u'H'}, {u"user", u'u'},
                                                  {u"output", u'o'},      {u"quiet", u'q'},  {u"help", u'h'}};
    const QString name = longName.toString();
    return {letters.contains(name) ? QStringList{letters.value(name), name} : QStringList{name}, help,
            valueName.toString()};
}

FlagGroup flagsOfSettings(Setting::Group group)
{
    QList<QCommandLineOption> flags;
    for (const Setting &setting : allSettings()) {
        if (setting.group != group)
            continue;
        const bool isOnByDefault = defaultSettings().contains(setting.name);
        QString help = setting.help;
        if (setting.kind == Setting::Kind::Repeated)
            appendSentence(help, Text::tr("May be repeated."));
        if (isOnByDefault || !setting.fallback.isEmpty())
            appendSentence(help,
                           Text::tr("Default: %1.").arg(isOnByDefault ? Text::tr("on") : setting.fallback));
        flags.append(flag(setting.name, setting.valueName, help));
        if (isOnByDefault)
            flags.append(flag(QString(QLatin1String("no-") + setting.name), "",
                              Text::tr("Turn off --%1.").arg(setting.name)));
    }
    if (group == Setting::Group::Checks)
        flags.append(flag("thorough", "",
                          Text::tr("Short for --patient --inspect --skip-non-web, for a saved run that has "
                                   "them off. --quick turns all three off.")));
    return {titleOf(group), flags};
}

FlagGroup firstFlags()
{
    return {
        Text::tr("Getting started"),
        {flag("output", "FILE", Text::tr("Write the results to a .csv, .xlsx or .html file.")),
         flag("sitemap", "URL", Text::tr("Fetch the pages in this sitemap or site's sitemaps.")),
         flag("crawl", "URL", Text::tr("Check every link on this site, from page to page.")),
         flag("save", "FILE", Text::tr("Add this run to a run file, and compare it with the previous run.")),
         flag("only", "NAME,...", Text::tr("Write only rows with these verdicts or changes.")),
         flag("quick", "", Text::tr("Try each row once, and judge it by its status."))}};
}

FlagGroup listFlags()
{
    return {Text::tr("Lists and redirect maps"),
            {flag("links", "", Text::tr("Also check the links and embedded resources on the list's pages.")),
             flag("sheet", "NAME|N",
                  Text::tr("The sheet of a workbook. Default: the first visible sheet that contains URLs.")),
             flag("url-column", "NAME|N",
                  Text::tr("The column with the URLs. N counts from 1. May be repeated.")),
             flag("expect-url-column", "NAME|N", Text::tr("The column with each row's expected final URL.")),
             flag("expect-status-column", "NAME|N", Text::tr("The column with each row's expected status.")),
             flag("expect-text-column", "NAME|N",
                  Text::tr("A column with a text that each row's page must contain. May be repeated.")),
             flag("expect-sha256-column", "NAME|N",
                  Text::tr("The column with the SHA-256 that each row's body must have.")),
             flag("base-url", "URL", Text::tr("Resolve rows that start with / against this URL.")),
             flag("encoding", "NAME",
                  Text::tr("The encoding of the list. A list that is not valid in it is refused. Default: "
                           "what the file declares, or else UTF-8.")),
             flag("dry-run", "",
                  Text::tr("Show what would be requested, and fetch only sitemaps. Exit with 1 if a row is "
                           "invalid and not skipped, or if a sitemap cannot be read."))}};
}

FlagGroup savedRunFlags()
{
    return {
        Text::tr("Saved runs"),
        {flag("resume", "FILE",
              Text::tr(
                  "Resume the last run with its settings: fetch its unchecked rows, and write all rows.")),
         flag("redo", "VERDICT,...",
              Text::tr("With --resume, also fetch the rows with these verdicts again.")),
         flag("again", "FILE", Text::tr("Fetch the last run's list again with its settings, as a new run.")),
         flag("report", "FILE", Text::tr("Write the last run without fetching anything.")),
         flag("run", "N", Text::tr("With --report, write run N instead of the last.")),
         flag("runs", "FILE", Text::tr("List the runs in the file, with their counts.")),
         flag("keep-runs", "N", Text::tr("Delete all but the newest N runs when this run ends.")),
         flag("compare", "OLD",
              Text::tr("Compare with a run file, or with an export in CSV, JSON Lines or .xlsx."))}};
}

QStringList optionalColumnNames()
{
    QStringList names;
    for (const Column &column : knownColumns(ReportKind::Results)) {
        if (column.shown != Column::Shown::Always)
            names.append(column.name);
    }
    return names;
}

FlagGroup outputFlags()
{
    return {
        Text::tr("Output"),
        {flag("format", "FORMAT",
              Text::tr("One of %1. By default, the extension of the output file decides. With no file, "
                       "it is table on a terminal and csv in a pipe.")
                  .arg(formatNames().join(u", "))),
         flag("columns", "NAME,...",
              Text::tr("Write only these columns, in this order. +NAME adds a column to the default "
                       "ones. The optional columns are %1 and header:NAME.")
                  .arg(optionalColumnNames().join(u", "))),
         flag("fail-on", "NAME,...",
              Text::tr("Exit with 1 only if a row has one of these verdicts or changes. If none has, "
                       "a run that was stopped, left rows unchecked or reached no server exits with 3.")),
         flag("update-list", "FILE",
              Text::tr("Also write a copy of the list, with the permanent redirects that are safe to apply "
                       "and the replacements in the run file.")),
         flag("annotate", "",
              Text::tr(
                  "With --update-list, add the columns “Link check” and “Link note” to a table or sheet.")),
         flag("bom", "", Text::tr("Start CSV with a byte order mark, for Excel.")),
         flag("quiet", "", Text::tr("Print no progress, notices or summary.")),
         flag("help", "", Text::tr("Show the help.")), flag("version", "", Text::tr("Show the version."))}};
}

QString introduction()
{
    return Text::tr(R"(Usage: batchfetch-cli [options] [URL | FILE | -]...
Fetches a list of URLs and writes one row for each, in input order. A file may
be a list, a workbook, a document, a sitemap or a folder of those.

Examples:
  batchfetch-cli links.xlsx -o results.xlsx
  batchfetch-cli --crawl https://example.com/ -o report.html
  batchfetch-cli map.csv --base-url https://staging.example.com \
      --expect-url-column new --expect-status-column code
  batchfetch-cli links.csv --save links.batchfetch --only broke --fail-on broke

Exit status: 0 if every row passed or was skipped; 1 if a row is broken or a
mismatch; otherwise 3 if a row is unsure or unchecked; 2 for wrong usage,
unreadable input or unwritable output.
)");
}

QString linesOf(const QCommandLineOption &option)
{
    QString line = QLatin1String("  ") + spellingOf(option);
    if (!option.valueName().isEmpty())
        line += u' ' + option.valueName();
    QString lines;
    if (line.size() >= helpIndent)
        lines = std::exchange(line, {}) + u'\n';
    line = line.leftJustified(helpIndent);
    for (const QString &word : option.description().split(u' ')) {
        if (line.size() + 1 + word.size() > helpWidth)
            lines += std::exchange(line, QString(helpIndent, u' ')) + u'\n';
        line += u' ' + word;
    }
    return lines + line + u'\n';
}

} // namespace

const QList<FlagGroup> &allFlags()
{
    using enum Setting::Group;
    static const QList<FlagGroup> groups{firstFlags(),
                                         listFlags(),
                                         flagsOfSettings(Pace),
                                         flagsOfSettings(Checks),
                                         flagsOfSettings(Access),
                                         savedRunFlags(),
                                         outputFlags()};
    return groups;
}

QString spellingOf(const QCommandLineOption &flag)
{
    const QStringList names = flag.names();
    return names.size() > 1 ? QStringLiteral("-%1, --%2").arg(names.first(), names.last())
                            : QStringLiteral("--%1").arg(names.first());
}

QString helpText()
{
    QString text = introduction();
    for (const FlagGroup &group : allFlags()) {
        text += u'\n' + group.title + QLatin1String(":\n");
        for (const QCommandLineOption &option : group.flags)
            text += linesOf(option);
    }
    return text;
}

} // namespace batchfetch::cli
