#include "input/opened_list.h"

#include "lists/list_reader.h"
#include "lists/list_sources.h"

#include <QDateTime>
#include <QDir>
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
    if (!isEditableFile(path))
        return ofFiles({path});
    return again({{QFileInfo(path).absoluteFilePath()}}, {.fileName = QFileInfo(path).fileName()});
}

Fallible<OpenedList> OpenedList::again(const ListOrigin &origin, const ListOptions &choices)
{
    if (origin.paths.size() > 1 || choices.hasSourceColumn) {
        auto merged = ofFiles(origin.paths, choices.baseUrl);
        if (merged)
            merged->list.choices = choices;
        return merged;
    }
    const QString before = stampOf(origin.paths);
    const auto content = readListBytes(origin.paths.first());
    auto opened =
        content ? ofBytes(*content, choices, origin) : problemOfFile(choices.fileName, content.problem());
    if (opened)
        opened->stamp = before;
    return opened;
}

QString OpenedList::stampOf(const QStringList &paths)
{
    QString all;
    for (const QString &path : paths) {
        const QFileInfo file(path);
        all += QStringLiteral("%1 %2 ").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
    }
    return all;
}

Fallible<OpenedList> OpenedList::ofFiles(const QStringList &paths, const QString &baseUrl)
{
    const QString before = stampOf(paths);
    auto joined = readSources({.names = paths, .baseUrl = baseUrl}, true);
    if (!joined)
        return joined.problem();
    OpenedList opened{
        .list = {}, .notices = joined->notices, .stamp = before, .needsBaseUrl = joined->needsBaseUrl};
    if (joined->rows.isEmpty())
        return Problem{(QStringList{Text::tr("No URLs were found.")} + opened.notices).join(u' ')};
    opened.list = toEditableListWithSources(std::move(*joined));
    const QString first = QFileInfo(QDir::cleanPath(paths.first())).fileName();
    opened.list.choices.fileName = firstAndOthers(first, paths.size());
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
