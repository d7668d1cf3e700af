#include "lists/list_reader.h"

#include "base/url/host.h"
#include "base/url/web_url.h"
#include "base/writing.h"
#include "checks/page/page_decoder.h"
#include "fetch/http/inflater.h"
#include "lists/formats/formats.h"
#include "lists/formats/own_export.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"
#include "lists/office/workbook.h"
#include "system/streams.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

#include <algorithm>
#include <cerrno>

namespace batchfetch {
namespace {

QByteArray encodingOfFile(const QByteArray &bytes)
{
    if (const auto marked = QStringConverter::encodingForData(bytes))
        return QStringConverter::nameForEncoding(*marked);
    const QByteArray declared = PageDecoder::declaredEncoding(bytes);
    return declared.isEmpty() ? "UTF-8" : declared;
}

/// Returns true for //cdn.example.com/a, but false for //checkout/, which is a path with an extra slash.
bool hasAuthority(QStringView reference)
{
    if (!reference.startsWith(u"//"))
        return false;
    const QStringView authority = authorityAtStart(reference.sliced(2));
    return startsWithHost(authority.sliced(authority.lastIndexOf(u'@') + 1)) ||
           (authority.contains(u':') && isAsciiDigit(authority.back()));
}

Fallible<WebUrl> parseBaseUrl(const QString &typed)
{
    const auto base = parseUrl(typed);
    return base ? base : Problem{Text::tr("The base URL cannot be used. %1").arg(base.problem().message)};
}

void resolvePaths(const WebUrl &base, UrlList &list)
{
    const QString root = siteRoot(base);
    bool isUsed = false;
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        ListRow row = list.rows[index];
        if (const QStringView path = trimTyped(row.url); path.startsWith(u'/')) {
            row.url = hasAuthority(path) ? resolveReference(base, path)
                                         : withCredentials(base, QString(root).append(path));
            list.rows.replace(index, row);
            isUsed = true;
        }
    }
    if (isUsed && (base.pathAndQuery != u"/" || !base.repairs.isEmpty()))
        list.notices.append(Text::tr("Rows that start with / are fetched from %1.").arg(base.origin()));
}

Fallible<UrlList> readTableOrLines(QStringView text, ListOptions options, const ColumnChooser &chooseColumns)
{
    auto layout = findTableLayout(text, options);
    if (layout && chooseColumns && guessUrlColumn(*layout, options, -1) >= 0) {
        // The chosen columns can change which record is the header. Finding it reads only the first records.
        options = chooseColumns(columnNamesOf(*layout));
        layout = findTableLayout(text, options);
    }
    return layout ? readTable(text, *layout, options) : readLines(text, options);
}

/// Most text files in a folder are prose or code, whose lines and commas mean nothing.
bool isProseInFolder(QStringView text, const ListOptions &options)
{
    if (options.pathInFolder.isEmpty() || !options.sheet.isEmpty() || expectsTable(options))
        return false;
    return !hasExtension(options, {u"txt", u"list", u""}) || !mostLinesFit(text, [](const QString &line) {
        return startsWithHttp(line) || startsWithDefiniteHost(line) || isLikeDomain(line);
    });
}

Fallible<UrlList> readAnyFormat(QStringView text, const ListOptions &options,
                                const ColumnChooser &chooseColumns)
{
    for (const auto read : listFormats) {
        // The text of a workbook's sheet is always a table.
        FormatResult result = options.sheet.isEmpty() ? read(text, options) : std::nullopt;
        if (!result)
            continue;
        Fallible<UrlList> &list = *result;
        if (!list || list->tableColumns.isEmpty())
            return std::move(list);
        // The columns of a JSON export are known only after its last line, so they are chosen afterwards.
        const auto problem =
            chooseJsonExportColumns(*list, chooseColumns ? chooseColumns(list->tableColumns) : options);
        return problem ? *problem : std::move(list);
    }
    if (isProseInFolder(text, options))
        return readProse(text, options);
    return readTableOrLines(text, options, chooseColumns);
}

} // namespace

int ListText::firstDamagedLine() const
{
    // Decoders for legacy encodings mark a bad byte with U+001A.
    const auto *damage =
        std::ranges::find_if(text, [](QChar c) { return c == QChar::ReplacementCharacter || c == u'\x1a'; });
    return countLineEnds(QStringView(text.begin(), damage)) + 1;
}

std::optional<Problem> readPieces(QFile &file, const std::function<bool(QByteArrayView)> &take)
{
    QByteArray piece(qsizetype{256} * 1024, Qt::Uninitialized);
    // QFile::read() would fail on a non-blocking pipe that is empty for the moment.
    while (const qint64 size = readSome(file.handle(), piece.data(), piece.size())) {
        if (size < 0)
            return Problem{Text::tr("Cannot be read: %1.")
                               .arg(QString::fromStdString(std::generic_category().message(errno)))};
        if (!take({piece.constData(), size}))
            break;
    }
    return std::nullopt;
}

std::optional<Problem> openList(QFile &file)
{
    if (QFileInfo(file).isDir())
        return Problem{Text::tr("This is a folder, not a list.")};
    if (!file.open(QIODevice::ReadOnly))
        return Problem{Text::tr("Cannot be read: %1.").arg(whyFailed(file))};
    return std::nullopt;
}

Fallible<QByteArray> readListBytes(QFile &file, QByteArray start)
{
    bool fits = file.size() <= maxListBytes;
    start.reserve(fits ? file.size() : 0);
    const auto append = [&](QByteArrayView piece) {
        fits = start.size() + piece.size() <= maxListBytes;
        if (fits)
            start.append(piece);
        return fits;
    };
    if (auto problem = fits ? readPieces(file, append) : std::nullopt)
        return *problem;
    return fits ? Fallible(std::move(start)) : listTooLarge();
}

Fallible<QByteArray> readListBytes(const QString &path)
{
    QFile file(path);
    const auto problem = openList(file);
    return problem ? *problem : readListBytes(file, {});
}

bool isBinary(const QByteArray &start, const QString &encoding)
{
    QStringDecoder decoder((encoding.isEmpty() ? encodingOfFile(start) : encoding.toLatin1()).constData());
    const QString head = decoder.isValid() ? QString(decoder.decode(start.left(256))).left(16) : QString();
    return isPdf(start) || std::ranges::any_of(head, [](QChar c) { return c < u' ' && !c.isSpace(); });
}

Fallible<ListText> decodeList(QByteArray bytes, const QString &encoding, const QString &sheet)
{
    if (isGzip(bytes)) {
        auto unpacked = gunzip(bytes, maxListBytes);
        if (!unpacked)
            return unpacked.problem();
        bytes = std::move(*unpacked);
    }
    if (mayBeWorkbook(bytes))
        return readWorkbook(bytes, sheet);

    const QByteArray name = encoding.isEmpty() ? encodingOfFile(bytes) : encoding.toLatin1();
    // Without Stateless, a character that the end of the file cuts off would be dropped silently.
    QStringDecoder decoder(name.constData(), QStringDecoder::Flag::Stateless);
    if (!decoder.isValid()) {
        return Problem{Text::tr("“%1” is not a known encoding; try windows-1252, UTF-16 or Shift_JIS.")
                           .arg(excerpt(encoding, 40))};
    }
    if (bytes.startsWith("SQLite format 3")) {
        return Problem{
            Text::tr("This is a database, not a list. If it is a run file, use it with --again, --resume or "
                     "--report.")};
    }
    // Its markup would end up in the URLs.
    if (bytes.startsWith("{\\rtf"))
        return Problem{Text::tr("This is rich text (RTF). Save it as .docx or as plain text.")};
    if (isBinary(bytes, QString::fromLatin1(name))) {
        return Problem{
            Text::tr("This is a binary file, not text; save it as CSV (UTF-8) or .xlsx, or unpack it if "
                     "it is compressed.")};
    }
    ListText decoded{decoder.decode(bytes)};
    decoded.damaged = decoder.hasError();
    // Windows' copy command ends a file with Ctrl+Z when it joins several.
    if (!decoded.damaged && decoded.text.endsWith(u'\x1a'))
        decoded.text.chop(1);
    decoded.encoding = QString::fromLatin1(name);
    return decoded;
}

Problem damagedGzip()
{
    return {Text::tr("This gzip file is damaged or cut short; get it again.")};
}

Fallible<QByteArray> gunzip(const QByteArray &packed, qsizetype limit)
{
    // The first pass only measures, so that a decompression bomb takes no memory.
    qsizetype size = 0;
    Inflater measuring(true);
    const bool isGood =
        measuring.feed(packed, [&](QByteArrayView piece) { return (size += piece.size()) <= limit; });
    if (size > limit)
        return Problem{Text::tr("This gzip file unpacks to more than %1 MiB.").arg(limit / 1024 / 1024)};
    // Trailing zeros are padding. Any other trailing data could be a lost part of the list.
    if (!isGood || !measuring.isComplete() || (measuring.hasIgnoredInput() && !packed.endsWith('\0')))
        return damagedGzip();

    QByteArray bytes;
    bytes.reserve(size);
    Inflater(true).feed(packed, [&](QByteArrayView piece) {
        bytes.append(piece);
        return true;
    });
    return bytes;
}

Fallible<UrlList> readList(QStringView text, const ListOptions &options, const ColumnChooser &chooseColumns)
{
    if (text.size() > maxListBytes)
        return listTooLarge();
    if (text.startsWith(QChar::ByteOrderMark))
        text = text.sliced(1);
    return withSourceAndBase(readAnyFormat(text, options, chooseColumns), options);
}

Fallible<UrlList> withSourceAndBase(Fallible<UrlList> list, const ListOptions &options)
{
    const auto base = options.baseUrl.isEmpty() ? WebUrl() : parseBaseUrl(options.baseUrl);
    if (!base || !list)
        return base ? list.problem() : base.problem();
    list->sources = {options.fileName.isEmpty() ? Text::tr("pasted") : options.fileName};
    list->sheet = options.sheet;
    list->baseUrl = options.baseUrl;
    if (!options.baseUrl.isEmpty())
        resolvePaths(*base, *list);
    return list;
}

std::optional<Problem> applyListOptions(UrlList &list, const ListOptions &options)
{
    if (auto problem = chooseExpectations(list, options); problem || options.baseUrl.isEmpty())
        return problem;
    const auto base = parseBaseUrl(options.baseUrl);
    if (!base)
        return base.problem();
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        ListRow row = list.rows[index];
        // A row with a note may have had words after its path. A malformed redirect rule has no URL to
        // resolve.
        if (trimTyped(row.typed).startsWith(u'/') && !row.url.isEmpty())
            row.url = row.note.isEmpty() ? row.typed : rowOfLine(row.typed).url;
        list.rows.replace(index, row);
    }
    resolvePaths(*base, list);
    list.baseUrl = options.baseUrl;
    return std::nullopt;
}

QString plainFileName(const ListOptions &options)
{
    const QString name = QFileInfo(options.fileName).fileName().toLower();
    return name.endsWith(u".gz") ? name.chopped(3) : name;
}

bool hasExtension(const ListOptions &options, std::initializer_list<QStringView> extensions)
{
    return std::ranges::find(extensions, QFileInfo(plainFileName(options)).suffix()) != extensions.end();
}

QString siteRoot(const WebUrl &site)
{
    return site.isHttpsAssumed ? site.authority() : site.origin();
}

QString withCredentials(const WebUrl &site, QString url)
{
    if (!site.credentials.isEmpty() && url.startsWith(site.origin() + u'/'))
        url.insert(url.indexOf(u"//") + 2,
                   QString::fromLatin1(site.credentials.toPercentEncoding(":") + '@'));
    return url;
}

} // namespace batchfetch
