#include <run/list_reader.h>

#include "list/json_export_form.h"
#include "list/line_form.h"
#include "list/sitemap_form.h"
#include "list/table_form.h"
#include "list/typed_line.h"
#include "support/text.h"
#include "url/web_url.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

#include <algorithm>

namespace batchfetch {
namespace {

Problem tooLarge()
{
    return {Text::tr("The list is larger than 512 MiB; split it into smaller lists.")};
}

bool looksBinary(QStringView head)
{
    return head.startsWith(u"%PDF-") ||
           std::any_of(head.begin(), head.end(), [](QChar c) { return c < u' ' && !c.isSpace(); });
}

Fallible<UrlList> readAnyForm(QStringView text, const ListOptions &options)
{
    if (isSitemap(text))
        return readSitemap(text);
    if (auto exported = readJsonExport(text, options))
        return std::move(*exported);
    if (const auto layout = findTableLayout(text, options))
        return readTable(text, *layout, options);
    return readLines(text, !options.baseUrl.isEmpty());
}

Fallible<WebUrl> parseBase(const QString &typed)
{
    const auto base = parseUrl(typed);
    return base ? base : Problem{Text::tr("The base URL cannot be used. %1").arg(base.problem().message)};
}

void resolvePaths(const WebUrl &base, UrlList &list)
{
    QString origin = base.origin();
    if (!base.credentials.isEmpty()) {
        const QString userInfo = QString::fromLatin1(base.credentials.toPercentEncoding(":")) + u'@';
        origin.insert(origin.indexOf(u"//") + 2, userInfo);
    }
    for (ListRow &row : list.rows) {
        const QStringView path = trimTyped(row.url);
        if (path.startsWith(u"//"))
            row.url = resolveReference(base, path);
        else if (path.startsWith(u'/'))
            row.url = QString(origin).append(path);
    }
    if (base.pathAndQuery != u"/" || !base.repairs.isEmpty())
        list.notices.append(Text::tr("Rows that start with / are fetched from %1.").arg(base.origin()));
}

} // namespace

Fallible<QByteArray> readListBytes(QIODevice &file)
{
    if (file.size() > maxListBytes)
        return tooLarge();
    QByteArray bytes;
    bytes.reserve(file.size());
    QByteArray piece(qsizetype{1024} * 1024, Qt::Uninitialized);
    while (const qint64 size = file.read(piece.data(), piece.size())) {
        if (size < 0)
            return Problem{Text::tr("Cannot be read: %1.").arg(file.errorString())};
        if (bytes.size() + size > maxListBytes)
            return tooLarge();
        bytes.append(piece.constData(), size);
    }
    return bytes;
}

Fallible<QByteArray> readListBytes(const QString &path)
{
    QFile file(path);
    if (QFileInfo(path).isDir())
        return Problem{Text::tr("This is a folder, not a list.")};
    if (!file.open(QIODevice::ReadOnly))
        return Problem{Text::tr("Cannot be read: %1.").arg(file.errorString())};
    return readListBytes(file);
}

Fallible<ListText> decodeList(const QByteArray &bytes, const QString &encoding)
{
    // Stateless, or a character cut off by the end of the file would vanish unreported.
    const auto makeDecoder = [&] {
        constexpr auto flags = QStringDecoder::Flag::Stateless;
        return encoding.isEmpty()
                   ? QStringDecoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8),
                                    flags)
                   : QStringDecoder(encoding.toLatin1().constData(), flags);
    };
    QStringDecoder decoder = makeDecoder();
    if (!decoder.isValid()) {
        return Problem{Text::tr("“%1” is not a known encoding; try windows-1252, UTF-16 or Shift_JIS.")
                           .arg(excerpt(encoding, 40))};
    }
    if (bytes.startsWith("SQLite format 3")) {
        return Problem{
            Text::tr("This is a database, not a list. If it is a run file, use it with --again, --resume or "
                     "--report.")};
    }
    if (looksBinary(QString(makeDecoder().decode(bytes.left(256))).left(16))) {
        return Problem{
            Text::tr("This is a workbook or another binary file, not text; save it as CSV (UTF-8), or "
                     "unpack it if it is compressed.")};
    }
    ListText decoded{decoder.decode(bytes)};
    decoded.damaged = decoder.hasError() || decoded.text.contains(QChar::ReplacementCharacter);
    return decoded;
}

Fallible<UrlList> readList(QStringView text, const ListOptions &options)
{
    if (text.size() > maxListBytes)
        return tooLarge();
    if (text.startsWith(QChar::ByteOrderMark))
        text = text.sliced(1);
    if (options.baseUrl.isEmpty())
        return readAnyForm(text, options);

    const auto base = parseBase(options.baseUrl);
    if (!base)
        return base.problem();
    auto list = readAnyForm(text, options);
    if (list) {
        resolvePaths(*base, *list);
        list->baseUrl = options.baseUrl;
    }
    return list;
}

std::optional<Problem> reinterpret(UrlList &list, const ListOptions &options)
{
    if (auto problem = chooseExpectations(list, options); problem || options.baseUrl.isEmpty())
        return problem;
    const auto base = parseBase(options.baseUrl);
    if (!base)
        return base.problem();
    for (ListRow &row : list.rows) {
        // Only a line that was cut after its path has a note.
        if (trimTyped(row.typed).startsWith(u'/'))
            row.url = row.note.isEmpty() ? row.typed : rowOfLine(row.typed).url;
    }
    resolvePaths(*base, list);
    list.baseUrl = options.baseUrl;
    return std::nullopt;
}

} // namespace batchfetch
