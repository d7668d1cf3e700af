#include "lists/formats/server/access_log.h"

#include "checks/indexing/indexing.h"
#include "fetch/http/inflater.h"
#include "lists/formats/formats.h"
#include "lists/formats/urls_in_text.h"
#include "lists/list_reader.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// Captures the request line and the status. A virtual host may come before the client's address.
QRegularExpressionMatch matchLogLine(QStringView line)
{
    static const QRegularExpression entry(
        QStringLiteral(R"re(\A[^\["]{6,300}+\[\d[^\]]{8,40}+\] "((?:[^"\\]++|\\.)*+)" (\d{3}|-)(?: |\z))re"));
    return entry.match(line.left(2 * maxUrlLength).toString());
}

bool isAccessLog(QStringView text)
{
    return mostLinesFit(text, [](const QString &line) { return matchLogLine(line).hasMatch(); });
}

/// Undoes the escapes of a log, and removes the parameters that only track where a visitor came from.
QString pathInLog(QStringView target)
{
    QString path = target.toString();
    if (path.contains(u'\\'))
        path.replace(QLatin1String("\\x"), QLatin1String("%"))
            .replace(QLatin1String("\\\""), QLatin1String("%22"));
    const qsizetype mark = path.indexOf(u'?');
    if (mark < 0)
        return path;
    QStringList parameters = path.sliced(mark + 1).split(u'&', Qt::SkipEmptyParts);
    parameters.removeIf(isTrackingParameter);
    return parameters.isEmpty() ? path.first(mark) : path.first(mark + 1) + parameters.join(u'&');
}

} // namespace

bool AccessLog::startsLikeOne(const QByteArray &start)
{
    constexpr qsizetype enough = 65'536;
    QByteArray bytes = isGzip(start) ? QByteArray() : start.left(enough);
    if (isGzip(start))
        Inflater(true).feed(start, [&](QByteArrayView piece) { return bytes.append(piece).size() < enough; });
    return isAccessLog(QString::fromUtf8(bytes));
}

std::optional<Problem> AccessLog::read(QFile *rest, const QByteArray &start, const QString &name)
{
    m_names.append(name);
    m_line = 0;
    QByteArray line;
    const auto addText = [&](QByteArrayView piece) {
        while (!piece.isEmpty()) {
            const auto *end = std::find_if(piece.begin(), piece.end(), [](char c) { return c == '\n'; });
            if (line.size() < 2 * maxUrlLength)
                line.append(QByteArrayView(piece.begin(), end));
            if (end == piece.end())
                break;
            addLine(QString::fromUtf8(line));
            line.resize(0);
            piece = {end + 1, piece.end()};
        }
        return !isOverLimit();
    };
    Inflater inflater(true);
    const auto take = [&](QByteArrayView piece) {
        return isGzip(start) ? inflater.feed(piece, addText) : addText(piece);
    };
    if (auto problem = take(start) && rest ? readPieces(*rest, take) : std::nullopt)
        return problem;
    if (isGzip(start) && !isOverLimit() && !inflater.isComplete())
        return damagedGzip();
    addLine(QString::fromUtf8(line));
    return std::nullopt;
}

void AccessLog::addLine(QStringView line)
{
    ++m_line;
    line = trimInvisible(line);
    if (line.isEmpty() || isOverLimit())
        return;
    const QRegularExpressionMatch entry = matchLogLine(line);
    if (!entry.hasMatch()) {
        ++m_otherLines;
        return;
    }
    const QList<QStringView> request = entry.capturedView(1).split(u' ');
    const int status = entry.capturedView(2).toInt();
    // A target with a host, or with two slashes, is an attempt to reach another server.
    const QStringView target = request.value(1);
    if ((request.first() != u"GET" && request.first() != u"HEAD") || status < 200 || status > 399 ||
        !target.startsWith(u'/') || target.startsWith(u"//")) {
        ++m_otherRequests;
        return;
    }
    const QByteArray path = pathInLog(target).toUtf8();
    Visits &visits = m_paths[path];
    if (visits.hits++ > 0)
        return;
    visits.source = static_cast<int>(std::max<qsizetype>(0, m_names.size() - 1));
    visits.line = static_cast<int>(std::min<qint64>(m_line, std::numeric_limits<int>::max()));
    m_bytes += path.size();
}

bool AccessLog::isOverLimit() const
{
    return m_paths.size() > maxListRows || m_bytes > maxListBytes;
}

Fallible<UrlList> AccessLog::list() const
{
    if (isOverLimit())
        return m_bytes > maxListBytes ? listTooLarge() : tooManyRows();
    std::vector<std::pair<QByteArray, Visits>> paths(m_paths.keyValueBegin(), m_paths.keyValueEnd());
    std::ranges::sort(paths, {}, [](const auto &path) {
        return std::tuple(-path.second.hits, path.second.source, path.second.line);
    });
    UrlList list;
    list.columnNames = {QStringLiteral("hits")};
    list.serverFileKind = Text::tr("This is an access log");
    for (const auto &[path, visits] : paths) {
        ListRow row = ListRow::of(QString::fromUtf8(path), visits.line);
        row.source = visits.source;
        list.rows.append(row);
        list.cells.addCell(QString::number(visits.hits));
        list.cells.endRow();
    }
    list.notices.append(Text::tr("This is an access log: each path is one row, the most visited first."));
    addCountNotice(list.notices, m_otherRequests,
                   Text::tr("Skipped %1 request that failed, or was not a GET or HEAD for a path."),
                   Text::tr("Skipped %1 requests that failed, or were not a GET or HEAD for a path."));
    addCountNotice(list.notices, m_otherLines, Text::tr("Skipped %1 line in another format."),
                   Text::tr("Skipped %1 lines in another format."));
    return list;
}

FormatResult readAccessLog(QStringView text, const ListOptions &options)
{
    if (!options.urlColumns.isEmpty() || !isAccessLog(text))
        return std::nullopt;
    AccessLog log;
    while (!text.isEmpty())
        log.addLine(takeLine(text));
    return log.list();
}

} // namespace batchfetch
