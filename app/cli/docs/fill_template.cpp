// Generates the man page or the bash completion by filling in the @NAMES@ in a template from resources/.
// Usage: batchfetch_fill_template TEMPLATE OUTPUT

#include "../help.h"
#include "export/formats.h"
#include "runs/summary/summary.h"

#include <QFile>

namespace batchfetch::cli {
namespace {

QString escapedForRoff(QString text)
{
    text.replace(u'\\', QLatin1String("\\e")).replace(u'-', QLatin1String("\\-"));
    text.replace(u'“', QLatin1String("\\(lq")).replace(u'”', QLatin1String("\\(rq"));
    // Without this prefix, a line that starts with a full stop or an apostrophe would be a request.
    return QLatin1String("\\&") + text;
}

QString filledIn(QString text)
{
    QStringList options;
    QStringList flags;
    for (const FlagGroup &group : allFlags()) {
        options.append(QLatin1String(".SS ") + group.title);
        for (const QCommandLineOption &flag : group.flags) {
            options.append(QStringLiteral(".TP\n\\fB%1\\fI %2\\fR\n%3")
                               .arg(escapedForRoff(spellingOf(flag)), escapedForRoff(flag.valueName()),
                                    escapedForRoff(flag.description())));
            flags.append(QLatin1String("--") + flag.names().last());
        }
    }
    const QStringList verdicts = RowChoice::knownNames(RowChoice::Among::Verdicts);
    const QStringList changes =
        RowChoice::knownNames(RowChoice::Among::VerdictsAndChanges).sliced(verdicts.size());
    return text.replace(QLatin1String("@OPTIONS@"), options.join(u'\n'))
        .replace(QLatin1String("@CHANGES@"), changes.join(u", "))
        .replace(QLatin1String("@FLAG_WORDS@"), flags.join(u' '))
        .replace(QLatin1String("@FORMAT_WORDS@"), formatNames().join(u' '))
        .replace(QLatin1String("@VERDICT_WORDS@"), verdicts.join(u' '))
        .replace(QLatin1String("@CHANGE_WORDS@"), changes.join(u' '));
}

} // namespace
} // namespace batchfetch::cli

int main(int argc, char *argv[])
{
    if (argc != 3)
        qFatal("Usage: batchfetch_fill_template TEMPLATE OUTPUT");
    QFile input(QFile::decodeName(argv[1]));
    QFile output(QFile::decodeName(argv[2]));
    if (!input.open(QIODevice::ReadOnly) || !output.open(QIODevice::WriteOnly))
        qFatal("Cannot read %s or write %s", argv[1], argv[2]);
    const QByteArray text = batchfetch::cli::filledIn(QString::fromUtf8(input.readAll())).toUtf8();
    return output.write(text) == text.size() && output.flush() ? 0 : 1;
}
