#include "input/opened_list.h"

#include "lists/list_reader.h"
#include "lists/list_sources.h"

#include <QFileInfo>

namespace batchfetch::ui {
namespace {

QString describeEncodingError(const ListText &decoded, const QByteArray &bytes, const QString &name)
{
    const int number = decoded.firstDamagedLine();
    QString encodingError =
        Text::tr("%1 is not %2: choose its encoding.").arg(printable(name), excerpt(decoded.encoding, 40));
    if (const auto other = decodeList(bytes, excelEncoding.toString())) {
        QStringView rest = other->text;
        QStringView line;
        for (int each = 0; each < number; ++each)
            line = takeLine(rest);
        // A long line is shown from a little before its first special character.
        const qsizetype special =
            std::ranges::find_if(line, [](QChar c) { return c.unicode() > 0x7f; }) - line.begin();
        appendSentence(encodingError, Text::tr("As Windows-1252, which Excel writes, line %1 reads: “%2”.")
                                          .arg(formatCount(number),
                                               excerpt(line.mid(std::max<qsizetype>(0, special - 50)), 100)));
    }
    return encodingError;
}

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
    auto joined = readSources({.names = paths}, true);
    if (!joined)
        return joined.problem();
    const QStringList notices = joined->notices;
    OpenedList opened{.list = toEditableListWithSources(std::move(*joined)), .notices = notices};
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
    if (decoded->damaged)
        return OpenedList{.list = {{}, choices},
                          .origin = origin,
                          .encodingError = describeEncodingError(*decoded, bytes, choices.fileName),
                          .bytes = bytes};
    const bool keepBytes = !origin.encoding.isEmpty() || decoded->sheets.size() > 1;
    return OpenedList{{decoded->text, choices}, origin,          {},
                      decoded->notices,         decoded->sheets, keepBytes ? bytes : QByteArray()};
}

} // namespace batchfetch::ui
