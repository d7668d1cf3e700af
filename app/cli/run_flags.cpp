#include "command_line.h"

#include "runs/settings/shell_line.h"

namespace batchfetch::cli {
namespace {

QStringList flagNames(const char *spaced)
{
    return QString::fromLatin1(spaced).split(u' ');
}

QString flagOf(const QString &name)
{
    return QLatin1String("--") + name;
}

/// Sets the action and the file. Returns the name of their flag, if one is given.
Fallible<QString> readAction(const QCommandLineParser &parser, RunFlags &flags)
{
    QString chosen;
    for (const auto &[flag, action] :
         {std::pair("save", Action::FetchList), std::pair("again", Action::Again),
          std::pair("resume", Action::Resume), std::pair("report", Action::Report),
          std::pair("runs", Action::ListRuns)}) {
        const QString name = QLatin1String(flag);
        if (!parser.isSet(name))
            continue;
        if (!chosen.isEmpty())
            return Problem{Text::tr("%1 cannot be used with %2.").arg(flagOf(chosen), flagOf(name))};
        chosen = name;
        flags.action = action;
        flags.file = parser.value(name);
        if (flags.file.isEmpty() || flags.file == u"-")
            return Problem{Text::tr("%1 must name a file.").arg(flagOf(name))};
    }
    return chosen;
}

std::optional<Problem> checkCombination(const QCommandLineParser &parser, const QString &chosen,
                                        Action action)
{
    for (const auto &[flag, needed] : {std::pair("redo", "resume"), std::pair("run", "report"),
                                       std::pair("keep-runs", "save again resume")}) {
        const QStringList partners = flagNames(needed);
        if (parser.isSet(QLatin1String(flag)) && !partners.contains(chosen)) {
            return Problem{Text::tr("%1 needs %2.")
                               .arg(flagOf(QLatin1String(flag)), flagOf(partners.join(Text::tr(" or --"))))};
        }
    }
    if (action == Action::FetchList)
        return std::nullopt;
    if (!parser.positionalArguments().isEmpty())
        return Problem{
            Text::tr("%1 takes no list: the run file has it. To add a run of another list, use --save.")
                .arg(flagOf(chosen))};
    QStringList conflicting = flagNames("url-column encoding sheet sitemap links crawl");
    if (action == Action::Report || action == Action::ListRuns)
        conflicting += flagNames("base-url expect-url-column expect-status-column expect-text-column "
                                 "expect-sha256-column dry-run");
    if (action == Action::ListRuns)
        conflicting += flagNames("compare only fail-on");
    for (const QString &name : std::as_const(conflicting)) {
        if (parser.isSet(name))
            return Problem{Text::tr("%1 cannot be used with %2.").arg(flagOf(name), flagOf(chosen))};
    }
    return std::nullopt;
}

std::optional<Problem> readNumber(const QCommandLineParser &parser, const QString &name, auto &number)
{
    if (!parser.isSet(name))
        return std::nullopt;
    const int given = parser.value(name).toInt();
    if (given < 1) {
        return Problem{Text::tr("%1 must be a whole number from 1 up, not “%2”.")
                           .arg(flagOf(name), excerpt(parser.value(name), 40))};
    }
    number = given;
    return std::nullopt;
}

std::optional<Problem> readChoice(const QCommandLineParser &parser, const QString &name,
                                  RowChoice::Among among, auto &choice)
{
    if (!parser.isSet(name))
        return std::nullopt;
    const auto parsed = RowChoice::parse(parser.values(name).join(u','), among);
    if (!parsed)
        return Problem{flagOf(name) + u' ' + parsed.problem().message + u'.'};
    choice = *parsed;
    return std::nullopt;
}

QStringList unstoredFlags(const QCommandLineParser &parser)
{
    QStringList arguments;
    for (const QString &name : flagNames("redo output format columns only fail-on keep-runs")) {
        for (const QString &value : parser.values(name))
            arguments += {flagOf(name), value};
    }
    if (parser.isSet(QStringLiteral("bom")))
        arguments.append(QStringLiteral("--bom"));
    return arguments;
}

} // namespace

Fallible<RunFlags> readRunFlags(const QCommandLineParser &parser)
{
    using enum RowChoice::Among;
    RunFlags flags;
    const auto chosen = readAction(parser, flags);
    if (!chosen)
        return chosen.problem();
    for (const std::optional<Problem> &problem :
         {checkCombination(parser, *chosen, flags.action),
          readNumber(parser, QStringLiteral("run"), flags.number),
          readNumber(parser, QStringLiteral("keep-runs"), flags.keptRuns),
          readChoice(parser, QStringLiteral("redo"), Verdicts, flags.redo),
          readChoice(parser, QStringLiteral("only"), VerdictsAndChanges, flags.only),
          readChoice(parser, QStringLiteral("fail-on"), VerdictsAndChanges, flags.failOn)}) {
        if (problem)
            return *problem;
    }
    flags.compareWith = parser.value(QStringLiteral("compare"));
    if (parser.isSet(QStringLiteral("compare")) && flags.compareWith.isEmpty())
        return Problem{Text::tr("%1 must name a file.").arg(QLatin1String("--compare"))};
    flags.unstoredFlags = unstoredFlags(parser);
    return flags;
}

QString resumeCommand(const RunFlags &flags, const QStringList &more)
{
    ShellLine line(usualShell(), commandProgram());
    line.add(QStringList{QStringLiteral("--resume"), flags.file} + flags.unstoredFlags + more);
    return printable(line.text());
}

} // namespace batchfetch::cli
