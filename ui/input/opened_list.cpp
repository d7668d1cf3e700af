#include "input/opened_list.h"

#include <run/list_reader.h>
#include <run/list_sources.h>

#include <QFileInfo>

namespace batchfetch::ui {
namespace {

Problem problemOfFile(const QString &name, const Problem &problem)
{
    return {printable(name) + QLatin1String(": ") + problem.message};
}

} // namespace

Fallible<OpenedList> OpenedList::ofFile(const QString &path)
{
    const QString name = QFileInfo(path).fileName();
    const auto bytes = readListBytes(path);
    return bytes ? ofBytes(*bytes, {.fileName = name}, {{QFileInfo(path).absoluteFilePath()}})
                 : problemOfFile(name, bytes.problem());
}

Fallible<OpenedList> OpenedList::ofFiles(const QStringList &paths)
{
    auto joined = readSources({.names = paths, .isForWindow = true});
    if (!joined)
        return joined.problem();
    const QStringList notices = joined->notices;
    OpenedList opened{.list = editableFormWithSources(std::move(*joined)), .notices = notices};
    opened.list.choices.fileName =
        Text::tr("%1 and %2 more").arg(QFileInfo(paths.first()).fileName(), formatCount(paths.size() - 1));
    for (const QString &path : paths)
        opened.origin.paths.append(QFileInfo(path).absoluteFilePath());
    return opened;
}

Fallible<OpenedList> OpenedList::ofBytes(const QByteArray &bytes, ListOptions choices,
                                         const ListOrigin &origin)
{
    const auto decoded = decodeList(bytes, origin.encoding, choices.sheet);
    if (!decoded)
        return problemOfFile(choices.fileName, decoded.problem());
    choices.sheet = decoded->sheet;
    const bool mayBeWantedAgain =
        decoded->damaged || !origin.encoding.isEmpty() || decoded->sheets.size() > 1;
    return OpenedList{{decoded->text, choices}, origin,          decoded->damaged,
                      decoded->notices,         decoded->sheets, mayBeWantedAgain ? bytes : QByteArray()};
}

} // namespace batchfetch::ui
