#include "runs/store/tables.h"

#include "base/masking.h"
#include "base/url/password.h"

namespace batchfetch {
namespace {

QVariantList storedPrevious(const std::optional<PreviousResult> &previous)
{
    if (!previous)
        return QVariantList(7);
    return QVariantList{verdictName(previous->verdict), nullIfAbsent(previous->status),
                        previous->finalUrl ? neverNull(maskedText(*previous->finalUrl)) : QVariant(),
                        nullIfEmpty(previous->failingSince),
                        previous->knownVerdict ? verdictName(*previous->knownVerdict) : QVariant()} +
           storedContent(previous->content);
}

class ListedRowWriter {
public:
    ListedRowWriter(Database &database, int run)
        : m_run(run),
          m_insert(database,
                   QStringLiteral(
                       R"(INSERT OR REPLACE INTO list_rows (run, "index", url, fetch_url, note, cells, )"
                       "source, line, unread_sitemap, repeated, links, "
                       "previous_verdict, previous_status, previous_final_url, "
                       "previous_failing_since, known_verdict, previous_extracted, previous_watch_hash) "
                       "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"))
    {
    }

    /// The row's cells must be masked already.
    void write(const Row &row)
    {
        m_insert.run(
            QVariantList{m_run, qint64{row.index + 1}, neverNull(displayUrl(row.url)),
                         row.fetchUrl == row.url ? QVariant() : neverNull(displayUrl(row.fetchUrl)),
                         nullIfEmpty(row.note),
                         row.cells.isEmpty() ? QVariant() : toStored(QJsonArray::fromStringList(row.cells)),
                         nullIfEmpty(maskedText(row.source)), row.line > 0 ? QVariant(row.line) : QVariant(),
                         row.sitemap.unread ? verdictName(*row.sitemap.unread) : QVariant(),
                         row.sitemap.isRepeat ? QVariant(1) : QVariant(),
                         storedRowLinks(row.links, row.linkingPages)} +
            storedPrevious(row.previous));
    }

private:
    int m_run;
    Statement m_insert;
};

} // namespace

QString whyRowsAreMissing()
{
    return Text::tr(
        "This run is no longer in %1: it has been deleted, or the file has been moved or replaced.");
}

void writeList(Database &database, int run, const UrlList &list, const Baseline &baseline)
{
    ListedRowWriter writer(database, run);
    for (qsizetype index = 0; index < list.rows.size() && database.isGood(); ++index) {
        Row row = rowOfList(list, index);
        row.cells = maskedCells(std::move(row.cells), list.expectUrlColumn);
        row.previous = baseline.previous.value(index);
        writer.write(row);
    }
}

void addListedRows(Database &database, int run, const QList<Row> &rows)
{
    if (rows.isEmpty())
        return;
    ListedRowWriter writer(database, run);
    for (const Row &row : rows)
        writer.write(row);
    database.execute(QStringLiteral("UPDATE runs SET row_count = ? WHERE run = ?"),
                     {qint64{rows.last().index + 1}, run});
}

void forEachListedRow(Database &database, int run, const QList<RowRange> &ranges,
                      const std::function<void(Row)> &take)
{
    static const QString columns =
        withTextAsBytes(QStringLiteral("url, fetch_url, note, cells, source, line"), u"url|cells|source");
    Statement select(database, QStringLiteral("SELECT %1, %2, %3 FROM list_rows "
                                              R"(WHERE run = ? AND "index" BETWEEN ? AND ? ORDER BY "index")")
                                   .arg(columns, addedColumns(database, u"list_rows", u"links"),
                                        listedFactColumns(database)));
    for (const RowRange &range : ranges) {
        qsizetype found = 0;
        for (select.run(range.boundIn(run)); select.next(); ++found) {
            const QString typed = select.text(0);
            Row row{.index = range.first + found,
                    .url = typed,
                    .note = select.text(2),
                    .cells = textsOf(parseStored(database, select.text(3)).array()),
                    .source = select.text(4),
                    .line = static_cast<int>(select.number(5)),
                    .fetchUrl = select.isNull(1) ? typed : select.text(1)};
            readRowLinks(database, select.text(6), row);
            readListedFacts(database, select, 7, row);
            take(std::move(row));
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
    QHash<QString, int> sources;
    const auto numberOf = [&](const QString &source) {
        if (!sources.contains(source)) {
            sources.insert(source, static_cast<int>(list.sources.size()));
            list.sources.append(source);
        }
        return sources.value(source);
    };
    forEachListedRow(database, run.number, {{0, run.rows - 1}}, [&](const Row &row) {
        if (row.sitemap.unread)
            list.unreadSitemaps.insert(list.rows.size(), *row.sitemap.unread);
        list.rows.append(
            {row.url, row.fetchUrl, row.note, numberOf(row.source), row.line, row.sitemap.isRepeat});
        if (list.linkRules.findsLinks()) {
            RowLinks &links = list.links.emplaceBack(row.links.value_or(RowLinks()));
            std::ranges::transform(row.linkingPages, std::back_inserter(links.pages), numberOf);
        }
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

QString listedFactColumns(Database &database)
{
    return QLatin1String("unread_sitemap, previous_verdict, previous_status, previous_final_url, "
                         "previous_failing_since, ") +
           addedColumns(database, u"list_rows",
                        u"known_verdict, previous_extracted, previous_watch_hash, repeated");
}

void readListedFacts(Database &database, const Statement &select, int firstColumn, Row &row)
{
    const auto verdictAt = [&](int offset) {
        return select.isNull(firstColumn + offset) ? std::nullopt
                                                   : verdictNamed(select.text(firstColumn + offset));
    };
    row.sitemap = {verdictAt(0), select.number(firstColumn + 8) != 0};
    if (select.isNull(firstColumn + 1))
        return;
    const auto verdict = verdictAt(1);
    if (!verdict)
        return database.failAsDamaged();
    row.previous = {*verdict,
                    select.optionalNumber(firstColumn + 2),
                    select.isNull(firstColumn + 3) ? std::nullopt
                                                   : std::optional(select.text(firstColumn + 3)),
                    select.text(firstColumn + 4),
                    verdictAt(5),
                    sharedUnlessEmpty(readContent(database, select, firstColumn + 6))};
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
