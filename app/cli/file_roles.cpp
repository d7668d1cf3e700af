#include "command_line.h"
#include "runs/store/run_file.h"

#include <QFileInfo>

#include <filesystem>

namespace batchfetch::cli {
namespace {

bool isSameFile(const QString &one, const QString &other)
{
    std::error_code absent;
    return QFileInfo(one).isFile() &&
           std::filesystem::equivalent(one.toStdU16String(), other.toStdU16String(), absent);
}

/// This also works if the file does not exist yet.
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
