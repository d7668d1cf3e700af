#include "input.h"

#include "status_line.h"
#include "streams.h"

#include <run/list_reader.h>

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

} // namespace

Fallible<UrlList> readInputs(const CommandLine &command)
{
    return readSources(command.sources, readStandardInput);
}

bool isInput(const CommandLine &command, const QString &path)
{
    const QStringList files = command.sources.names + filesNamedIn(command.settings);
    return QFileInfo(path).isFile() && std::any_of(files.cbegin(), files.cend(), [&](const QString &file) {
               std::error_code absent;
               const QString name = file == u"-" ? QStringLiteral("/dev/stdin") : file;
               return std::filesystem::equivalent(name.toStdU16String(), path.toStdU16String(), absent);
           });
}

} // namespace batchfetch::cli
