#include "lists/list_sources.h"

#include "base/text.h"
#include "base/url/host.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/folder.h"
#include "lists/formats/server/access_log.h"
#include "lists/list_reader.h"
#include "lists/office/document.h"
#include "lists/office/workbook.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

#include <cstdio>

namespace batchfetch {
namespace {

/// Reads enough to tell what kind of file it is. `isWhole` is set if that was all of it.
Fallible<QByteArray> readStart(QFile &file, bool &isWhole)
{
    QByteArray start;
    const auto problem =
        readPieces(file, [&](QByteArrayView piece) { return isWhole = start.append(piece).size() < 65'536; });
    return problem ? Fallible<QByteArray>(*problem) : start;
}

/// Whether a file in a folder is worth reading to its end.
bool mayHaveLinks(const QByteArray &start, const ListOptions &options, const QString &encoding)
{
    if (mayBeWorkbook(start))
        return !hasExtension(options, {u"zip", u"jar", u"epub", u"whl", u"apk", u"msi", u"db"});
    if (isGzip(start))
        return !hasExtension(options, {u"tar", u"tgz"});
    const bool hasZeros = start.left(4096).contains('\0') && !QStringConverter::encodingForData(start);
    return isPdf(start) || (!isBinary(start, encoding) && (!hasZeros || !encoding.isEmpty()));
}

Problem lacksSite(const QString &serverFileKind)
{
    return {Text::tr("%1, whose paths need the site's address as --base-url.").arg(serverFileKind)};
}

class SourceReader {
public:
    SourceReader(const ListSources &sources, bool isForWindow)
        : m_sources(sources), m_isForWindow(isForWindow)
    {
    }
    Fallible<UrlList> readAll();

private:
    Fallible<UrlList> readSource(const QString &name, const QString &called);
    /// Returns nothing only for a file in a folder.
    FormatResult readFile(const QString &path, const ListOptions &options);
    Fallible<UrlList> readBytes(QByteArray bytes, const ListOptions &options);
    Fallible<UrlList> readDecoded(const ListText &text, ListOptions options) const;
    [[nodiscard]] Fallible<UrlList> listOfLogs() const;
    /// Refuses a server's file whose paths have no site.
    [[nodiscard]] Fallible<UrlList> unlessSiteIsMissing(Fallible<UrlList> list) const;

    const ListSources &m_sources;
    bool m_isForWindow;
    bool m_hasWorkbook = false;
    /// All logs are counted together, since a server starts a new one every day.
    AccessLog m_logs;
};

Fallible<UrlList> SourceReader::readAll()
{
    QList<UrlList> lists;
    qsizetype placeOfLogs = -1;
    for (const QString &name : m_sources.names) {
        if (startsWithHttp(name)) {
            lists.emplaceBack().rows.append({name, name, {}});
            continue;
        }
        const QString called = m_isForWindow ? QFileInfo(QDir::cleanPath(name)).fileName() : name;
        auto list = readSource(name, called);
        if (!list) {
            QString message = shownSourceName(called) + QLatin1String(": ") + list.problem().message;
            if (startsWithHost(name) && !QFileInfo::exists(name))
                appendSentence(message, Text::tr("If it is a URL, start it with https://."));
            return Problem{message};
        }
        for (QString &notice : list->notices)
            notice = shownSourceName(called) + QLatin1String(": ") + notice;
        if (placeOfLogs < 0 && !m_logs.names().isEmpty())
            placeOfLogs = lists.size();
        lists.append(std::move(*list));
    }
    if (placeOfLogs >= 0) {
        auto list = listOfLogs();
        if (!list)
            return list;
        lists.insert(placeOfLogs, std::move(*list));
    }
    auto joined = joinLists(std::move(lists));
    if (joined && !m_sources.sheet.isEmpty() && !m_hasWorkbook)
        joined->notices.append(Text::tr("No input is a workbook, so --sheet was not used."));
    return joined;
}

Fallible<UrlList> SourceReader::readSource(const QString &name, const QString &called)
{
    ListOptions options = listOptionsOf(m_sources);
    if (name == u"-" || !QFileInfo(name).isDir()) {
        options.fileName = called == u"-" ? shownSourceName(called) : called;
        return *readFile(name, options);
    }
    return readFolder(name, [&](const QString &path) {
        options.fileName = QDir(called).filePath(path);
        options.pathInFolder = path;
        return readFile(QDir(name).filePath(path), options);
    });
}

FormatResult SourceReader::readFile(const QString &path, const ListOptions &options)
{
    QFile file(path);
    if (path == u"-" && !m_isForWindow)
        std::ignore = file.open(fileno(stdin), QIODevice::ReadOnly);
    else if (auto problem = openList(file))
        return *problem;
    bool isWhole = true;
    auto start = readStart(file, isWhole);
    if (!start)
        return start.problem();
    if (options.urlColumns.isEmpty() && !isMarkdown(options) && AccessLog::startsLikeOne(*start)) {
        if (options.baseUrl.isEmpty() && !m_isForWindow)
            return lacksSite(Text::tr("This is an access log"));
        const auto problem = m_logs.read(isWhole ? nullptr : &file, *start, options.fileName);
        return problem ? Fallible<UrlList>(*problem) : UrlList();
    }
    const auto isPassedOver = [&](const QByteArray &bytes) {
        return !options.pathInFolder.isEmpty() && !mayHaveLinks(bytes, options, m_sources.encoding);
    };
    if (isPassedOver(*start))
        return std::nullopt;
    // A terminal would wait for a second end of input.
    auto bytes = isWhole ? std::move(start) : readListBytes(file, std::move(*start));
    if (bytes && isGzip(*bytes))
        bytes = gunzip(*bytes, maxListBytes);
    if (bytes && isPassedOver(*bytes))
        return std::nullopt;
    return bytes ? unlessSiteIsMissing(readBytes(std::move(*bytes), options)) : bytes.problem();
}

Fallible<UrlList> SourceReader::readBytes(QByteArray bytes, const ListOptions &options)
{
    for (const auto read : {readPdf, readOfficeDocument}) {
        if (FormatResult list = read(bytes, options))
            return withSourceAndBase(std::move(*list), options);
    }
    // The bytes are freed before the rows are made.
    const auto text = decodeList(std::move(bytes), m_sources.encoding, m_sources.sheet);
    m_hasWorkbook = m_hasWorkbook || (text && !text->sheet.isEmpty());
    return text ? readDecoded(*text, options) : text.problem();
}

Fallible<UrlList> SourceReader::readDecoded(const ListText &text, ListOptions options) const
{
    const auto whyDamaged = [&] {
        const QString advice = m_isForWindow ? Text::tr("Open it alone to choose its encoding.")
                                             : Text::tr("Name its encoding: a plain CSV file from "
                                                        "Excel usually needs --encoding windows-1252.");
        return Problem{Text::tr("Line %1 is not valid %2. %3")
                           .arg(formatCount(text.firstDamagedLine()), excerpt(text.encoding, 40), advice)};
    };
    if (text.damaged && options.pathInFolder.isEmpty())
        return whyDamaged();
    options.sheet = text.sheet;
    auto list = readList(text.text, options);
    if (!list)
        return Problem{(QStringList{list.problem().message} + text.notices).join(u' ')};
    // The files in a folder have many encodings, which matter only in what is kept of them.
    const auto isGarbled = [](const ListRow &row) { return row.url.contains(QChar::ReplacementCharacter); };
    if (text.damaged &&
        (!list->columnNames.isEmpty() || std::any_of(list->rows.begin(), list->rows.end(), isGarbled)))
        return whyDamaged();
    list->isOwnExport = list->isOwnExport || text.text.right(200).contains(u"<footer>Made with BatchFetch ");
    list->notices = text.notices + list->notices;
    return list;
}

Fallible<UrlList> SourceReader::listOfLogs() const
{
    const QStringList &names = m_logs.names();
    const QString prefix = firstAndOthers(shownSourceName(names.first()), names.size()) + QLatin1String(": ");
    auto list = withSourceAndBase(m_logs.list(), listOptionsOf(m_sources));
    if (!list)
        return Problem{prefix + list.problem().message};
    list->sources = names;
    for (QString &notice : list->notices)
        notice.prepend(prefix);
    return list;
}

Fallible<UrlList> SourceReader::unlessSiteIsMissing(Fallible<UrlList> list) const
{
    if (list && !list->serverFileKind.isEmpty() && list->hasPaths() && m_sources.baseUrl.isEmpty() &&
        !m_isForWindow)
        return lacksSite(list->serverFileKind);
    return list;
}

} // namespace

ListOptions listOptionsOf(const ListSources &sources)
{
    return {.urlColumns = sources.urlColumns,
            .expectUrlColumn = sources.expectUrlColumn,
            .expectStatusColumn = sources.expectStatusColumn,
            .expectTextColumns = sources.expectTextColumns,
            .expectSha256Column = sources.expectSha256Column,
            .baseUrl = sources.baseUrl};
}

Fallible<UrlList> readSources(const ListSources &sources, bool isForWindow)
{
    return SourceReader(sources, isForWindow).readAll();
}

bool isEditableFile(const QString &path)
{
    // A pipe cannot be read twice.
    QFile file(path);
    if (!QFileInfo(path).isFile() || openList(file))
        return !QFileInfo(path).isDir();
    bool isWhole = true;
    auto bytes = readStart(file, isWhole);
    if (!bytes || (!isMarkdown({.fileName = path}) && AccessLog::startsLikeOne(*bytes)))
        return !bytes;
    if (mayBeWorkbook(*bytes) || isGzip(*bytes))
        bytes = readListBytes(file, std::move(*bytes));
    if (bytes && isGzip(*bytes))
        bytes = gunzip(*bytes, maxListBytes);
    return !bytes || (!isPdf(*bytes) && !isOfficeDocument(*bytes));
}

QString shownSourceName(const QString &name)
{
    return name == u"-" ? Text::tr("standard input") : printable(displayUrl(name));
}

} // namespace batchfetch
