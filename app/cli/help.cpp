#include "help.h"

#include "runs/settings/settings.h"

namespace batchfetch::cli {
namespace {

constexpr qsizetype helpWidth = 79;
constexpr qsizetype helpIndent = 27;

QCommandLineOption flag(const QString &name, const QString &valueName, const QString &help)
{
    static const QMap<QStringView, QChar> letters{{u"concurrency", u'j'}, {u"header", u'H'}, {u"user", u'u'},
                                                  {u"output", u'o'},      {u"quiet", u'q'},  {u"help", u'h'}};
    return {letters.contains(name) ? QStringList{letters.value(name), name} : QStringList{name}, help,
            valueName};
}

QCommandLineOption flag(const char *name, const char *valueName, const QString &help)
{
    return flag(QString::fromLatin1(name), QString::fromLatin1(valueName), help);
}

FlagGroup flagsOfSettings(Setting::Group group)
{
    FlagGroup flags{titleOf(group), {}};
    for (const Setting &setting : allSettings()) {
        QString help = setting.help;
        if (setting.kind == Setting::Kind::Repeated)
            appendSentence(help, Text::tr("May be repeated."));
        if (!setting.fallback.isEmpty())
            appendSentence(help, Text::tr("Default: %1.").arg(setting.fallback));
        const bool isOnByDefault = defaultSettings().contains(setting.name);
        if (isOnByDefault)
            appendSentence(help, Text::tr("Default: on."));
        if (setting.group == group)
            flags.flags.append(flag(setting.name, setting.valueName, help));
        if (setting.group == group && isOnByDefault)
            flags.flags.append(flag(QLatin1String("no-") + setting.name, {}, Text::tr("Turn that off.")));
    }
    if (group == Setting::Group::Checks)
        flags.flags.append(
            flag("thorough", "",
                 Text::tr("Short for --patient --inspect --skip-non-web, which --quick turns off.")));
    return flags;
}

FlagGroup firstFlags()
{
    return {Text::tr("To start"),
            {flag("output", "FILE", Text::tr("Write the rows to a .csv, .xlsx or .jsonl file.")),
             flag("sitemap", "URL", Text::tr("Fetch the pages in this sitemap, or this site's.")),
             flag("save", "FILE", Text::tr("Keep this run, and compare it with the last one.")),
             flag("only", "NAME,...", Text::tr("Write only rows with these verdicts or changes.")),
             flag("quick", "", Text::tr("One attempt for each row, judged by status alone."))}};
}

FlagGroup listFlags()
{
    return {Text::tr("Lists and redirect maps"),
            {flag("sheet", "NAME|N", Text::tr("The sheet of a workbook. Default: the first with URLs.")),
             flag("url-column", "NAME|N", Text::tr("The input column that holds the URLs. May be repeated.")),
             flag("expect-url-column", "NAME|N",
                  Text::tr("The column with the URL that each row should end at.")),
             flag("expect-status-column", "NAME|N",
                  Text::tr("The column with the status that each row should give.")),
             flag("expect-text-column", "NAME|N",
                  Text::tr("The column with a text that each row should show. May be repeated.")),
             flag("base-url", "URL", Text::tr("What a row that starts with / is resolved against.")),
             flag("encoding", "NAME", Text::tr("Of the list. Default: UTF-8, or what the file declares.")),
             flag("dry-run", "", Text::tr("Show what would be sent. Only sitemaps are fetched."))}};
}

FlagGroup savedRunFlags()
{
    return {Text::tr("Saved runs"),
            {flag("resume", "FILE", Text::tr("Go on with the last run: fetch the rows that are unchecked.")),
             flag("redo", "VERDICT,...",
                  Text::tr("With --resume, fetch the rows with these verdicts again too.")),
             flag("again", "FILE", Text::tr("Add a new run of the last run's list.")),
             flag("report", "FILE", Text::tr("Write the last run, and fetch nothing.")),
             flag("run", "N", Text::tr("With --report, write this run instead.")),
             flag("runs", "FILE", Text::tr("Write a row for each run, with its counts.")),
             flag("keep-runs", "N", Text::tr("When this run has ended, drop all but the newest N.")),
             flag("compare", "OLD", Text::tr("Compare with a run file, or with an export."))}};
}

FlagGroup outputFlags()
{
    return {Text::tr("Output"),
            {flag("format", "FORMAT",
                  Text::tr("table, csv, tsv, jsonl, xlsx or junit. Default: what the name of the output file "
                           "says, else table on a terminal and csv in a pipe.")),
             flag("columns", "NAME,...",
                  Text::tr("Write only these columns, in this order. +NAME adds one to the usual ones.")),
             flag("fail-on", "NAME,...",
                  Text::tr("Exit with 1 only if a row has one of these verdicts or changes.")),
             flag("bom", "", Text::tr("Start CSV with a byte order mark, for Excel.")),
             flag("quiet", "", Text::tr("No progress, notices or summary.")),
             flag("help", "", Text::tr("Show this help.")),
             flag("version", "", Text::tr("Show the version."))}};
}

QString introduction()
{
    return Text::tr(R"(Usage: batchfetch-cli [options] [URL | FILE | -]...
Fetches a list of URLs and writes one row for each, in the order given. A file
may be a list, a table, a workbook, a sitemap or any text with URLs in it.

Examples:
  batchfetch-cli links.xlsx -o results.xlsx
  batchfetch-cli --sitemap https://example.com/
  batchfetch-cli map.csv --base-url https://staging.example.com \
      --expect-url-column new --expect-status-column code
  batchfetch-cli links.csv --save links.batchfetch --only broke --fail-on broke

Exit status: 0 every row passed or was skipped; 1 some row is broken or a
mismatch; 3 none is, but some are unsure or unchecked; 2 bad usage, unreadable
input or unwritable output.
)");
}

QString linesOf(const QCommandLineOption &option)
{
    const QStringList names = option.names();
    QString line = names.size() > 1 ? QStringLiteral("  -%1, --%2").arg(names.first(), names.last())
                                    : QLatin1String("  --") + names.first();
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
