#include <run/list_sources.h>

#include <run/list_reader.h>

#include "url/host.h"
#include "url/password.h"
#include "url/web_url.h"

#include <QFileInfo>

namespace batchfetch {
namespace {

Fallible<UrlList> readDecoded(const Fallible<ListText> &text, const QString &name, const ListSources &sources)
{
    if (!text)
        return text.problem();
    ListOptions options = sources.options;
    options.fileName = name;
    auto list = readList(text->text, options);
    if (list && text->damaged) {
        list->notices.prepend(
            Text::tr("Some bytes are not valid %1, and URLs that hold them are not fetched. Name "
                     "the encoding, as in --encoding windows-1252.")
                .arg(sources.encoding.isEmpty() ? QStringLiteral("UTF-8") : sources.encoding));
    }
    return list;
}

QString shownName(const QString &name)
{
    return name == u"-" ? Text::tr("standard input") : printable(displayUrl(name));
}

} // namespace

Fallible<UrlList> readSources(const ListSources &sources,
                              const std::function<Fallible<QByteArray>()> &readStandardInput)
{
    // A step of its own, so that the bytes are freed before the rows are made.
    const auto textOf = [&](const QString &name) {
        const auto bytes = name == u"-" ? readStandardInput() : readListBytes(name);
        return bytes ? decodeList(*bytes, sources.encoding) : bytes.problem();
    };
    QList<UrlList> lists;
    for (const QString &name : sources.names) {
        if (startsWithHttp(name)) {
            lists.emplaceBack().rows.append({name, name, {}});
            continue;
        }
        auto list = readDecoded(textOf(name), name, sources);
        if (!list) {
            QString message = shownName(name) + QLatin1String(": ") + list.problem().message;
            if (startsWithHost(name) && !QFileInfo::exists(name))
                appendSentence(message, Text::tr("If it is a URL, start it with https://."));
            return Problem{message};
        }
        for (QString &notice : list->notices)
            notice = shownName(name) + QLatin1String(": ") + notice;
        lists.append(std::move(*list));
    }
    auto joined = joinLists(std::move(lists));
    if (joined && joined->rows.isEmpty())
        return Problem{
            Text::tr("The list is empty: there are no URLs in %1.").arg(shownName(sources.names.first()))};
    return joined;
}

} // namespace batchfetch
