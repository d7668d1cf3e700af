#include "input.h"

#include "lists/list_reader.h"
#include "lists/web/sitemaps.h"
#include "status_line.h"
#include "system/streams.h"

#include <QFileInfo>

#include <algorithm>
#include <filesystem>

namespace batchfetch::cli {
namespace {

/// QFile would take a pipe that is empty for the moment, and does not block, for one that has failed.
class StandardInput : public QIODevice {
public:
    [[nodiscard]] bool isSequential() const override { return true; }

protected:
    qint64 readData(char *data, qint64 most) override
    {
        const qint64 size = readSome(fileno(stdin), data, most);
        if (size < 0)
            setErrorString(qt_error_string(errno));
        return size;
    }
    qint64 writeData(const char * /*data*/, qint64 /*size*/) override { return -1; }
};

Fallible<QByteArray> readStandardInput()
{
    if (isTerminal(stdin))
        StatusLine(false).notice(Text::tr("Paste URLs, then press Ctrl+D. For help, use --help."));
    StandardInput input;
    input.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    return readListBytes(input);
}

Fallible<UrlList> withSitemaps(UrlList list, const CommandLine &command, RunSettings &settings)
{
    StatusLine status(command.quiet);
    const auto show = [&](const SitemapProgress &progress) {
        status.showProgress({.total = std::max<qsizetype>(1, progress.known), .done = progress.done},
                            progress.describe());
    };
    auto read = readSitemaps({.addresses = command.sitemaps,
                              .options = settings.optionsForSitemaps(command.sitemaps),
                              .baseUrl = command.sources.options.baseUrl,
                              .report = show},
                             FetchPool(settings.options.concurrency));
    status.clear();
    if (!read)
        return read.problem();
    return joinLists({std::move(list), std::move(*read)});
}

bool isSameFile(const QString &one, const QString &other)
{
    std::error_code absent;
    return QFileInfo(one).isFile() &&
           std::filesystem::equivalent(one.toStdU16String(), other.toStdU16String(), absent);
}

/// Also if there is no such file yet.
bool isSamePlace(const QString &one, const QString &other)
{
    const auto resolved = [](const QString &path) {
        std::error_code ignored;
        return std::filesystem::weakly_canonical(QFileInfo(path).absoluteFilePath().toStdU16String(),
                                                 ignored);
    };
    return resolved(one) == resolved(other) || isSameFile(one, other);
}

} // namespace

Fallible<UrlList> readInputs(const CommandLine &command, RunSettings &settings)
{
    auto list = readSources(command.sources, readStandardInput);
    if (list && !command.sitemaps.isEmpty())
        list = withSitemaps(std::move(*list), command, settings);
    if (!list || !list->rows.isEmpty())
        return list;
    const QString first = shownSourceName((command.sources.names + command.sitemaps).first());
    return Problem{
        (QStringList{Text::tr("The list is empty: there are no URLs in %1.").arg(first)} + list->notices)
            .join(u' ')};
}

std::optional<Problem> checkFiles(const CommandLine &command)
{
    const QString &output = command.output;
    const QString &runFile = command.runs.file;
    for (const QString &part : runFile.isEmpty() ? QStringList() : RunFile::partsOf(runFile)) {
        if (isSamePlace(output.isEmpty() ? QStringLiteral("/dev/stdout") : output, part))
            return Problem{Text::tr("The output would overwrite the run file, %1; choose another name.")
                               .arg(printable(runFile))};
    }
    if (command.runs.action == Action::Resume && isSameFile(runFile, command.runs.compareWith))
        return Problem{
            Text::tr("A run that is resumed cannot be compared with its own file, which has its results.")};
    if (output.isEmpty())
        return std::nullopt;
    const QStringList inputs =
        command.sources.names + filesNamedIn(command.settings) + QStringList{command.runs.compareWith};
    const auto isOutput = [&](const QString &name) {
        return isSameFile(output, name == u"-" ? QStringLiteral("/dev/stdin") : name);
    };
    if (std::any_of(inputs.cbegin(), inputs.cend(), isOutput))
        return Problem{
            Text::tr("The output, %1, is also an input; choose another name.").arg(printable(output))};
    return checkOutputPath(output);
}

} // namespace batchfetch::cli
