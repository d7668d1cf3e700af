#include "runs/store/tables.h"

#include "base/masking.h"
#include "base/url/password.h"

#include <QJsonObject>

namespace batchfetch {
namespace {

QJsonArray maskedNames(QStringList names)
{
    for (QString &name : names)
        name = maskedText(name);
    return QJsonArray::fromStringList(names);
}

QJsonObject readingToJson(const ListLayout &layout)
{
    QJsonObject json;
    json[u"expect_url_column"] = layout.expectUrlColumn + 1;
    json[u"expect_status_column"] = layout.expectStatusColumn + 1;
    json[u"expect_sha256_column"] = layout.expectSha256Column + 1;
    QJsonArray texts;
    for (const qsizetype column : layout.expectTextColumns)
        texts.append(column + 1);
    json[u"expect_text_columns"] = texts;
    json[u"table_columns"] = maskedNames(layout.tableColumns);
    json[u"url_column"] = layout.urlColumn + 1;
    json[u"base_url"] = displayUrl(layout.baseUrl);
    json[u"sitemaps"] = maskedNames(layout.sitemaps);
    json[u"public_sitemaps"] = maskedNames(layout.publicSitemaps.values());
    json[u"is_export"] = layout.isOwnExport;
    json[u"sheet"] = layout.sheet;
    json[u"shows_sources"] = layout.showsSources;
    if (const LinkRules &rules = layout.linkRules; rules.findsLinks()) {
        json[u"reads_links"] = rules.readsListedPages;
        json[u"crawled_rows"] = qint64{rules.crawledRows};
        json[u"listed_rows"] = qint64{rules.listedRows};
    }
    return json;
}

ListLayout layoutFromJson(const QStringList &columnNames, const QJsonObject &json)
{
    const auto position = [](const QJsonValue &stored, const QStringList &among) -> qsizetype {
        const qint64 number = stored.toInteger();
        return number >= 1 && number <= among.size() ? number - 1 : -1;
    };
    const QStringList tableColumns = textsOf(json[u"table_columns"].toArray());
    QList<qsizetype> textColumns;
    for (const auto &stored : json[u"expect_text_columns"].toArray())
        textColumns.append(position(stored, columnNames));
    textColumns.removeAll(-1);
    const QStringList publicSitemaps = textsOf(json[u"public_sitemaps"].toArray());
    return {columnNames,
            position(json[u"expect_url_column"], columnNames),
            position(json[u"expect_status_column"], columnNames),
            position(json[u"expect_sha256_column"], columnNames),
            textColumns,
            tableColumns,
            position(json[u"url_column"], tableColumns),
            json[u"base_url"].toString(),
            textsOf(json[u"sitemaps"].toArray()),
            {publicSitemaps.begin(), publicSitemaps.end()},
            json[u"is_export"].toBool(),
            json[u"sheet"].toString(),
            json[u"shows_sources"].toBool(),
            {json[u"reads_links"].toBool(), json[u"crawled_rows"].toInt(), json[u"listed_rows"].toInt(-1)}};
}

} // namespace

QList<int> readRunNumbers(Database &database)
{
    QList<int> numbers;
    Statement select(database, QStringLiteral("SELECT run FROM runs ORDER BY run"));
    for (select.run(); select.next();) {
        if (select.number(0) < 1 || select.number(0) >= std::numeric_limits<int>::max())
            database.failAsDamaged();
        numbers.append(static_cast<int>(select.number(0)));
    }
    return numbers;
}

RunInfo readRunInfo(Database &database, int number)
{
    Statement select(
        database,
        QStringLiteral(
            "SELECT started, row_count, columns, reading, settings, secrets, "
            "compared_with, departed, elapsed_ms, timed_out, ended, revision, coalesce(%1, ended), %2 "
            "FROM runs WHERE run = ?")
            .arg(addedColumns(database, u"runs", u"delivered"),
                 addedColumns(database, u"runs", u"compared_settings, compared_started")));
    select.run({number});
    if (!select.next()) {
        database.fail(whyRowsAreMissing());
        return {};
    }
    const auto json = [&](int column) { return parseStored(database, select.text(column)); };
    // A run file is untrusted, so it must not be able to set a header or a folder to write to.
    const StoredSettings settings{StoredSettings::of(settingsFromJson(json(4).object())).values,
                                  textsOf(json(5).array())};
    const RunInfo run{number,
                      select.text(0),
                      select.number(1),
                      layoutFromJson(textsOf(json(2).array()), json(3).object()),
                      settings,
                      {select.text(6), select.number(7),
                       select.isNull(13) ? std::nullopt : std::optional(settingsFromJson(json(13).object())),
                       select.text(14)},
                      {std::chrono::milliseconds(select.number(8)), select.number(9) != 0,
                       select.number(10) != 0, select.number(12) != 0},
                      select.number(11)};
    const LinkRules &links = run.layout.linkRules;
    const bool areRulesValid = links.findsLinks()
                                   ? links.crawledRows >= 0 &&
                                         links.listedRows >= std::max<qsizetype>(1, links.crawledRows) &&
                                         links.listedRows <= run.rows
                                   : links.listedRows < 0;
    if (run.rows < 1 || run.rows > maxListRows || run.layout.columnNames.size() > maxListColumns ||
        !areRulesValid)
        database.failAsDamaged();
    return database.isGood() ? run : RunInfo();
}

void writeRunInfo(Database &database, const RunInfo &run)
{
    database.execute(
        QStringLiteral(
            "INSERT OR REPLACE INTO runs (run, started, row_count, columns, reading, settings, secrets, "
            "compared_with, departed, elapsed_ms, timed_out, ended, revision, delivered, compared_settings, "
            "compared_started) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
        {run.number, run.started, qint64{run.rows}, toStored(maskedNames(run.layout.columnNames)),
         toStored(readingToJson(run.layout)), toStored(toJson(run.settings.values)),
         toStored(QJsonArray::fromStringList(run.settings.secrets)), nullIfEmpty(run.comparison.source),
         qint64{run.comparison.removedUrls}, qint64{run.clock.elapsed.count()}, run.clock.timedOut,
         run.clock.ended, run.revision, run.clock.delivered,
         run.comparison.settings ? toStored(toJson(*run.comparison.settings)) : QVariant(),
         nullIfEmpty(run.comparison.started)});
}

void writeRunClock(Database &database, int number, RunClock clock)
{
    database.execute(
        QStringLiteral("UPDATE runs SET elapsed_ms = ?, timed_out = ?, ended = ?, delivered = ?, revision = "
                       "revision + 1 WHERE run = ?"),
        {qint64{clock.elapsed.count()}, clock.timedOut, clock.ended, clock.delivered, number});
}

void writeDelivered(Database &database, int number, qint64 revision)
{
    database.execute(QStringLiteral("UPDATE runs SET delivered = 1 WHERE run = ? AND revision = ?"),
                     {number, revision});
}

void dropAllButNewest(Database &database, int kept)
{
    const QList<int> numbers = readRunNumbers(database);
    if (numbers.size() <= kept)
        return;
    const int oldestKept = numbers[numbers.size() - kept];
    dropDigestsBefore(database, oldestKept);
    for (const char *table : {"records", "list_rows", "runs"})
        database.execute(QStringLiteral("DELETE FROM %1 WHERE run < ?").arg(QLatin1String(table)),
                         {oldestKept});
    dropUnusedTexts(database);
}

} // namespace batchfetch
