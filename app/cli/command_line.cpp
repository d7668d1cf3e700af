#include "command_line.h"

#include "base/url/web_url.h"
#include "help.h"
#include "system/conventions.h"
#include "system/streams.h"

namespace batchfetch::cli {
namespace {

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
    if (const auto problem = checkExtension(output))
        return Problem{Text::tr("%1 To keep this name, give --format.").arg(problem->message)};
    return formatOfFile(output).value_or(Format::Csv);
}

/// A switch's own flag overrides --quick and --thorough. Otherwise the later flag wins.
void readDefaultSwitches(const QStringList &given, CommandLine &command)
{
    const QStringList names = defaultSettings().keys();
    for (const QString &name : names) {
        qsizetype on = given.lastIndexOf(name);
        qsizetype off = given.lastIndexOf(QString(QLatin1String("no-") + name));
        if (on == off) {
            on = given.lastIndexOf(u"thorough");
            off = given.lastIndexOf(u"quick");
        }
        if (on > off)
            command.settings.insert(name, {QString()});
        else if (off > on)
            command.settings.insert(QLatin1String("no-") + name, {});
    }
}

std::optional<Problem> readUpdateFlags(const QCommandLineParser &parser, CommandLine &command)
{
    command.updatedList = parser.value(QStringLiteral("update-list"));
    command.annotates = parser.isSet(QStringLiteral("annotate"));
    if (!parser.isSet(QStringLiteral("update-list")))
        return command.annotates ? std::optional(Problem{Text::tr("--annotate needs --update-list.")})
                                 : std::nullopt;
    if (command.updatedList.isEmpty() || command.updatedList == u"-")
        return Problem{Text::tr("%1 must name a file.").arg(QLatin1String("--update-list"))};
    if (command.dryRun)
        return Problem{Text::tr("--update-list needs results, so it cannot be used with --dry-run.")};
    if (command.sources.links || !command.sources.crawls.isEmpty())
        return Problem{Text::tr(
            "--update-list cannot change the links on pages, so it cannot be used with --links or --crawl.")};
    if (command.runs.action != Action::FetchList) {
        return Problem{
            Text::tr("--update-list needs the list's own file. Name that file, and add --save to use "
                     "the decisions in a run file.")};
    }
    return std::nullopt;
}

QStringList sourceNames(const QStringList &arguments)
{
    QStringList names;
    for (const QString &argument : arguments)
        names += startsWithHttp(argument) ? QStringList{argument} : expandWildcards(argument);
    return names;
}

Screen screenFor(const QString &output)
{
    if (!output.isEmpty() || !isTerminal(stdout))
        return {};
    return {terminalWidth(stdout), qEnvironmentVariableIsEmpty("NO_COLOR") && obeysEscapes(stdout)};
}

} // namespace

Fallible<CommandLine> parseCommandLine(const QStringList &arguments)
{
    QCommandLineParser parser;
    for (const FlagGroup &group : allFlags())
        parser.addOptions(group.flags);
    if (!parser.parse(arguments))
        return Problem{Text::tr("%1 See --help.").arg(excerpt(parser.errorText()))};
    const auto isSet = [&](const char *name) { return parser.isSet(QLatin1String(name)); };
    const auto value = [&](const char *name) { return parser.value(QLatin1String(name)); };

    CommandLine command;
    if (isSet("help") || isSet("version")) {
        command.reply =
            isSet("help") ? helpText() : QStringLiteral("batchfetch-cli " BATCHFETCH_VERSION "\n");
        return command;
    }
    for (const Setting &setting : allSettings()) {
        if (parser.isSet(setting.name)) {
            const bool isSwitch = setting.kind == Setting::Kind::Switch;
            command.settings.insert(setting.name,
                                    isSwitch ? QStringList{QString()} : parser.values(setting.name));
        }
    }
    readDefaultSwitches(parser.optionNames(), command);
    const auto values = [&](const char *name) {
        QStringList given = parser.values(QLatin1String(name));
        given.removeAll(QString());
        return given;
    };
    command.sources = {.names = sourceNames(parser.positionalArguments()),
                       .sitemaps = parser.values(QStringLiteral("sitemap")),
                       .encoding = value("encoding"),
                       .sheet = value("sheet"),
                       .urlColumns = values("url-column"),
                       .expectUrlColumn = value("expect-url-column"),
                       .expectStatusColumn = value("expect-status-column"),
                       .expectTextColumns = values("expect-text-column"),
                       .expectSha256Column = value("expect-sha256-column"),
                       .baseUrl = value("base-url"),
                       .crawls = parser.values(QStringLiteral("crawl")),
                       .links = isSet("links")};
    const auto runs = readRunFlags(parser);
    if (!runs)
        return runs.problem();
    command.runs = *runs;
    command.dryRun = isSet("dry-run");
    if (command.sources.names.isEmpty() && command.sources.sitemaps.isEmpty() &&
        command.sources.crawls.isEmpty() && runs->action == Action::FetchList)
        command.sources.names.append(QStringLiteral("-"));
    command.output = value("output") == u"-" ? QString() : value("output");
    command.quiet = isSet("quiet");
    const auto format = chooseFormat(parser, command.output);
    if (!format)
        return format.problem();
    if ((*format == Format::JUnit || *format == Format::Html) &&
        (command.dryRun || runs->action == Action::ListRuns))
        return Problem{Text::tr(
            "A JUnit or HTML report is for results, so it cannot be used with --dry-run or --runs.")};
    if (auto problem = readUpdateFlags(parser, command))
        return *problem;
    if (*format == Format::Xlsx && command.output.isEmpty() && isTerminal(stdout))
        return Problem{Text::tr("A workbook cannot be shown on a terminal; name a file with -o.")};
    command.report = {.format = *format,
                      .byteOrderMark = isSet("bom"),
                      .columns = isSet("columns") ? value("columns").split(u',') : QStringList(),
                      .compared = !runs->file.isEmpty() || !runs->compareWith.isEmpty()};
    command.screen = screenFor(command.output);
    return command;
}

} // namespace batchfetch::cli
