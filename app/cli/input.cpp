#include "input.h"

#include "list/list_reader.h"
#include "support/platform.h"
#include "support/text.h"
#include "url/host.h"
#include "url/password.h"
#include "url/web_url.h"

#include <QFileInfo>

#include <algorithm>
#include <filesystem>

namespace batchfetch::cli {
namespace {

Fallible<QByteArray> readBytes(const QString &argument)
{
    if (argument != u"-")
        return readListBytes(argument);
    if (platform::isTerminal(stdin))
        std::fputs(qUtf8Printable(Text::tr("Paste URLs, then press Ctrl+D. For help, use --help.\n")),
                   stderr);
    QFile input;
    if (!input.open(stdin, QIODevice::ReadOnly))
        return Problem{input.errorString()};
    return readListBytes(input);
}

Fallible<ListText> readText(const QString &argument, const QString &encoding)
{
    const auto bytes = readBytes(argument);
    return bytes ? decodeList(*bytes, encoding) : bytes.problem();
}

Fallible<UrlList> readFile(const QString &argument, const CommandLine &command)
{
    const auto text = readText(argument, command.encoding);
    if (!text)
        return text.problem();
    ListOptions options = command.list;
    options.fileName = argument;
    auto list = readList(text->text, options);
    if (list && text->damaged) {
        list->notices.prepend(
            Text::tr("Some bytes are not valid %1, and URLs that hold them are not fetched. Name "
                     "the encoding, as in --encoding windows-1252.")
                .arg(command.encoding.isEmpty() ? QStringLiteral("UTF-8") : command.encoding));
    }
    return list;
}

QString sourceName(const QString &argument)
{
    return argument == u"-" ? Text::tr("standard input") : printable(displayUrl(argument));
}

} // namespace

Fallible<UrlList> readInputs(const CommandLine &command)
{
    QList<UrlList> lists;
    for (const QString &argument : command.inputs) {
        if (startsWithHttp(argument)) {
            lists.emplaceBack().rows.append({argument, argument, {}});
            continue;
        }
        auto list = readFile(argument, command);
        if (!list) {
            QString message = sourceName(argument) + QLatin1String(": ") + list.problem().message;
            if (startsWithHost(argument) && !QFileInfo::exists(argument))
                appendSentence(message, Text::tr("If it is a URL, start it with https://."));
            return Problem{message};
        }
        for (QString &notice : list->notices)
            notice = sourceName(argument) + QLatin1String(": ") + notice;
        lists.append(std::move(*list));
    }
    auto joined = joinLists(std::move(lists));
    if (joined && joined->rows.isEmpty())
        return Problem{
            Text::tr("The list is empty: there are no URLs in %1.").arg(sourceName(command.inputs.first()))};
    return joined;
}

bool isInput(const CommandLine &command, const QString &path)
{
    QStringList files = command.inputs + command.settings.value(QStringLiteral("cacert"));
    const QStringList headers = command.settings.value(QStringLiteral("header"));
    for (const QString &header : headers) {
        if (header.startsWith(u'@'))
            files.append(header.sliced(1));
    }
    return QFileInfo(path).isFile() && std::any_of(files.cbegin(), files.cend(), [&](const QString &file) {
               std::error_code absent;
               const QString name = file == u"-" ? QStringLiteral("/dev/stdin") : file;
               return std::filesystem::equivalent(name.toStdU16String(), path.toStdU16String(), absent);
           });
}

} // namespace batchfetch::cli
