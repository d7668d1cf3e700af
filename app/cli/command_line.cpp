#include "command_line.h"

#include "run_flags.h"
#include "streams.h"

#include <QCommandLineParser>

namespace batchfetch::cli {
namespace {

QCommandLineOption flag(const QString &name, const QString &valueName, const QString &help)
{
    static const QMap<QStringView, QChar> letters{{u"concurrency", u'j'}, {u"header", u'H'}, {u"user", u'u'},
                                                  {u"output", u'o'},      {u"quiet", u'q'},  {u"help", u'h'}};
    return {letters.contains(name) ? QStringList{letters.value(name), name} : QStringList{name}, help,
            valueName};
}

void addFlags(QCommandLineParser &parser)
{
    for (const Setting &setting : allSettings()) {
        QString help = setting.help;
        if (setting.kind == Setting::Kind::Repeated)
            appendSentence(help, Text::tr("May be repeated."));
        if (!setting.fallback.isEmpty())
            appendSentence(help, Text::tr("Default: %1.").arg(setting.fallback));
        parser.addOption(flag(setting.name, setting.valueName, help));
    }
    const auto add = [&](const char *name, const char *valueName, const QString &help) {
        parser.addOption(flag(QLatin1String(name), QLatin1String(valueName), help));
    };
    add("thorough", "", Text::tr("Short for --patient --inspect --skip-non-web."));
    add("sitemap", "URL",
        Text::tr(
            "Fetch the pages in this sitemap, or in those of this site or robots.txt. May be repeated."));
    add("sheet", "NAME|N", Text::tr("The sheet of a workbook. Default: the first with URLs."));
    add("url-column", "NAME|N", Text::tr("The input column that holds the URLs. May be repeated."));
    add("expect-url-column", "NAME|N", Text::tr("The column with the URL that each row should end at."));
    add("expect-status-column", "NAME|N", Text::tr("The column with the status that each row should give."));
    add("expect-text-column", "NAME|N",
        Text::tr("The column with a text that each row should show. May be repeated."));
    add("base-url", "URL", Text::tr("What a row that starts with / is resolved against."));
    add("encoding", "NAME", Text::tr("Of the list. Default: UTF-8, or what a byte order mark says."));
    add("dry-run", "", Text::tr("Show what would be sent. Only sitemaps are fetched."));
    add("save", "FILE", Text::tr("Add this run to a run file, which is made if it is missing."));
    add("resume", "FILE", Text::tr("Go on with the last run: fetch the rows that are unchecked."));
    add("redo", "VERDICT,...", Text::tr("With --resume, fetch the rows with these verdicts again too."));
    add("again", "FILE", Text::tr("Add a new run of the last run's list."));
    add("report", "FILE", Text::tr("Write the last run, and fetch nothing."));
    add("run", "N", Text::tr("With --report, write this run instead."));
    add("runs", "FILE", Text::tr("Write a row for each run, with its counts."));
    add("keep-runs", "N", Text::tr("When this run has ended, drop all but the newest N."));
    add("compare", "OLD", Text::tr("Compare with a run file, or with an export."));
    add("only", "NAME,...", Text::tr("Write only the rows with one of these verdicts or changes."));
    add("fail-on", "NAME,...", Text::tr("Exit with 1 only if a row has one of these verdicts or changes."));
    add("output", "FILE", Text::tr("Write the rows here instead of to standard output."));
    add("format", "FORMAT",
        Text::tr("table, csv, jsonl, xlsx or junit. Default: that of a .jsonl or .xlsx file, else table on a "
                 "terminal and csv in a pipe."));
    add("columns", "NAME,...",
        Text::tr("Write only these columns, in this order. +NAME adds one to the usual ones."));
    add("bom", "", Text::tr("Start CSV with a byte order mark, for Excel."));
    add("quiet", "", Text::tr("No progress, notices or summary."));
    add("help", "", Text::tr("Show this help."));
    add("version", "", Text::tr("Show the version."));
    parser.setApplicationDescription(
        Text::tr("Fetches a list of URLs and writes one row for each, in the order given."));
    parser.addPositionalArgument(
        QStringLiteral("URL | FILE | -"),
        Text::tr("A file may be a plain list, a table, a workbook, a sitemap, a page, a feed or any text "
                 "with URLs in it. Default: standard input."),
        QStringLiteral("[URL | FILE | -]..."));
}

QString examples()
{
    return Text::tr(R"(
Examples:
  batchfetch-cli https://example.com/ https://example.org/
  batchfetch-cli links.xlsx --thorough -o results.xlsx
  batchfetch-cli --sitemap https://example.com/ --thorough --batch-timeout 600
  batchfetch-cli map.csv --base-url https://staging.example.com \
      --expect-url-column new --expect-status-column code
  batchfetch-cli links.csv --save links.batchfetch -o results.csv
  batchfetch-cli --again links.batchfetch --only broke,fixed --fail-on broke

Exit status: 0 every row is ok, redirected or skipped; 1 some row is broken or
a mismatch; 3 none is, but some are unsure or unchecked; 2 bad usage, unreadable
input or unwritable output.
)");
}

Fallible<Format> chooseFormat(const QCommandLineParser &parser, const QString &output)
{
    if (parser.isSet(QStringLiteral("format"))) {
        const QString name = parser.value(QStringLiteral("format"));
        if (const auto format = formatNamed(name))
            return *format;
        QStringList names = formatNames();
        const QString last = names.takeLast();
        return Problem{
            Text::tr("--format must be %1 or %2, not “%3”.").arg(names.join(u", "), last, excerpt(name, 40))};
    }
    if (output.isEmpty())
        return isTerminal(stdout) ? Format::Table : Format::Csv;
    return formatOfFile(output).value_or(Format::Csv);
}

Screen screenFor(const QString &output)
{
    if (!output.isEmpty() || !isTerminal(stdout))
        return {};
    return {terminalWidth(stdout), qEnvironmentVariableIsEmpty("NO_COLOR") && qgetenv("TERM") != "dumb"};
}

} // namespace

Fallible<CommandLine> parseCommandLine(const QStringList &arguments)
{
    QCommandLineParser parser;
    addFlags(parser);
    if (!parser.parse(arguments))
        return Problem{Text::tr("%1 See --help.").arg(excerpt(parser.errorText()))};
    const auto isSet = [&](const char *name) { return parser.isSet(QLatin1String(name)); };
    const auto value = [&](const char *name) { return parser.value(QLatin1String(name)); };

    CommandLine command;
    if (isSet("help") || isSet("version")) {
        command.reply = isSet("help") ? parser.helpText() + examples()
                                      : QStringLiteral("batchfetch-cli " BATCHFETCH_VERSION "\n");
        return command;
    }
    for (const Setting &setting : allSettings()) {
        if (parser.isSet(setting.name)) {
            const bool isSwitch = setting.kind == Setting::Kind::Switch;
            command.settings.insert(setting.name,
                                    isSwitch ? QStringList{QString()} : parser.values(setting.name));
        }
    }
    if (isSet("thorough"))
        command.settings.insert(thoroughSettings());
    const auto values = [&](const char *name) {
        QStringList given = parser.values(QLatin1String(name));
        given.removeAll(QString());
        return given;
    };
    command.sources = {parser.positionalArguments(),
                       value("encoding"),
                       {.urlColumns = values("url-column"),
                        .expectUrlColumn = value("expect-url-column"),
                        .expectStatusColumn = value("expect-status-column"),
                        .expectTextColumns = values("expect-text-column"),
                        .baseUrl = value("base-url")},
                       value("sheet")};
    command.sitemaps = parser.values(QStringLiteral("sitemap"));
    const auto runs = readRunFlags(parser);
    if (!runs)
        return runs.problem();
    command.runs = *runs;
    command.dryRun = isSet("dry-run");
    if (command.sources.names.isEmpty() && command.sitemaps.isEmpty() && runs->action == Action::FetchList)
        command.sources.names.append(QStringLiteral("-"));
    command.output = value("output") == u"-" ? QString() : value("output");
    command.quiet = isSet("quiet");
    const auto format = chooseFormat(parser, command.output);
    if (!format)
        return format.problem();
    if (*format == Format::JUnit && (command.dryRun || runs->action == Action::ListRuns))
        return Problem{Text::tr("--format junit is for results, so it cannot go with --dry-run or --runs.")};
    if (*format == Format::Xlsx && command.output.isEmpty() && isTerminal(stdout))
        return Problem{Text::tr("A workbook cannot be shown on a terminal; name a file with -o.")};
    command.report = {.format = *format,
                      .byteOrderMark = isSet("bom"),
                      .columns = isSet("columns") ? value("columns").split(u',') : QStringList(),
                      .compared = !runs->file.isEmpty() || !runs->compareWith.isEmpty(),
                      .screen = screenFor(command.output)};
    return command;
}

} // namespace batchfetch::cli
