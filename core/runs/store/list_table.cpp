#include "runs/store/tables.h"

#include "base/masking.h"
#include "base/url/password.h"

namespace batchfetch {
namespace {

QVariant storedCells(const UrlList &list, qsizetype index)
{
    const QStringList cells = maskedCells(list.cells.row(index), list.expectUrlColumn);
    return cells.isEmpty() ? QVariant() : toStored(QJsonArray::fromStringList(cells));
}

QVariantList storedPrevious(const std::optional<PreviousResult> &previous)
{
    if (!previous)
        return QVariantList(5);
    return {verdictName(previous->verdict), nullIfAbsent(previous->status),
            previous->finalUrl ? neverNull(maskedText(*previous->finalUrl)) : QVariant(),
            nullIfEmpty(previous->failingSince),
            previous->knownVerdict ? verdictName(*previous->knownVerdict) : QVariant()};
}

QVariantList storedSource(const UrlList &list, const ListRow &row, qsizetype index)
{
    const auto unread = list.unreadSitemaps.constFind(index);
    return {nullIfEmpty(maskedText(list.sources.value(row.source))),
            row.line > 0 ? QVariant(row.line) : QVariant(),
            unread == list.unreadSitemaps.cend() ? QVariant() : verdictName(*unread)};
}

} // namespace

QString whyRowsAreMissing()
{
    return Text::tr(
        "This run is no longer in %1: it has been deleted, or the file has been moved or replaced.");
}

void writeList(Database &database, int run, const UrlList &list, const Baseline &baseline)
{
    Statement insert(
        database,
        QStringLiteral(R"(INSERT OR REPLACE INTO list_rows (run, "index", url, fetch_url, note, cells, )"
                       "previous_verdict, previous_status, previous_final_url, "
                       "previous_failing_since, known_verdict, source, line, unread_sitemap) "
                       "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"));
    for (qsizetype index = 0; index < list.rows.size() && database.isGood(); ++index) {
        const ListRow row = list.rows[index];
        insert.run(QVariantList{run, qint64{index + 1}, neverNull(displayUrl(row.typed)),
                                row.url == row.typed ? QVariant() : neverNull(displayUrl(row.url)),
                                nullIfEmpty(row.note), storedCells(list, index)} +
                   storedPrevious(baseline.previous.value(index)) + storedSource(list, row, index));
    }
}

void forEachListedRow(Database &database, int run, const QList<RowRange> &ranges,
                      const std::function<void(Row)> &take)
{
    Statement select(
        database,
        QStringLiteral("SELECT url, fetch_url, note, cells, source, line, unread_sitemap, %1 FROM list_rows "
                       R"(WHERE run = ? AND "index" BETWEEN ? AND ? ORDER BY "index")")
            .arg(previousColumns(database)));
    for (const RowRange &range : ranges) {
        qsizetype found = 0;
        for (select.run(range.boundIn(run)); select.next(); ++found) {
            const QString typed = select.text(0);
            take({.index = range.first + found,
                  .url = typed,
                  .note = select.text(2),
                  .cells = textsOf(parseStored(database, select.text(3)).array()),
                  .source = select.text(4),
                  .line = static_cast<int>(select.number(5)),
                  .fetchUrl = select.isNull(1) ? typed : select.text(1),
                  .unreadSitemap = select.isNull(6) ? std::nullopt : verdictNamed(select.text(6)),
                  .previous = readPrevious(database, select, 7)});
        }
        if (found != range.last - range.first + 1)
            database.fail(whyRowsAreMissing());
    }
}

UrlList readWholeList(Database &database, const RunInfo &run)
{
    UrlList list;
    static_cast<ListLayout &>(list) = run.layout;
    list.cameFromRunFile = true;
    forEachListedRow(database, run.number, {{0, run.rows - 1}}, [&](const Row &row) {
        if (!list.sources.endsWith(row.source))
            list.sources.append(row.source);
        if (row.unreadSitemap)
            list.unreadSitemaps.insert(list.rows.size(), *row.unreadSitemap);
        list.rows.append(
            {row.url, row.fetchUrl, row.note, static_cast<int>(list.sources.size() - 1), row.line});
        for (const QString &cell : row.cells)
            list.cells.addCell(cell);
        list.cells.endRow();
    });
    return list;
}

qsizetype readLongestUrlLength(Database &database, const RunInfo &run)
{
    Statement select(database, QStringLiteral("SELECT count(*), max(length(url)) FROM list_rows "
                                              R"(WHERE run = ? AND "index" BETWEEN ? AND ?)"));
    select.run(RowRange{0, run.rows - 1}.boundIn(run.number));
    if (select.next() && select.number(0) == run.rows)
        return select.number(1);
    database.failAsDamaged();
    return 0;
}

void forEachUrl(Database &database, int run, const std::function<void(qsizetype, const QString &)> &take)
{
    Statement select(database, QStringLiteral(R"(SELECT "index", coalesce(fetch_url, url) FROM list_rows )"
                                              R"(WHERE run = ? ORDER BY "index")"));
    for (select.run({run}); select.next();)
        take(select.number(0) - 1, select.text(1));
}

QString previousColumns(Database &database)
{
    return QLatin1String("previous_verdict, previous_status, previous_final_url, previous_failing_since, ") +
           QLatin1String(formatOf(database) < 2 ? "NULL" : "known_verdict");
}

std::optional<PreviousResult> readPrevious(Database &database, const Statement &row, int firstColumn)
{
    if (row.isNull(firstColumn))
        return std::nullopt;
    const auto verdict = verdictNamed(row.text(firstColumn));
    if (!verdict) {
        database.failAsDamaged();
        return std::nullopt;
    }
    return PreviousResult{*verdict, row.optionalNumber(firstColumn + 1),
                          row.isNull(firstColumn + 2) ? std::nullopt
                                                      : std::optional(row.text(firstColumn + 2)),
                          row.text(firstColumn + 3), verdictNamed(row.text(firstColumn + 4))};
}

QList<RowRange> rangesOf(const QList<qsizetype> &indexes)
{
    QList<RowRange> ranges;
    for (const qsizetype index : indexes) {
        if (!ranges.isEmpty() && ranges.last().last + 1 == index)
            ++ranges.last().last;
        else
            ranges.append({index, index});
    }
    return ranges;
}

} // namespace batchfetch
