#include "runs/store/tables.h"

#include "fetch/http/failure.h"

#include <array>

namespace batchfetch {
namespace {

constexpr int runFileFormat = 2;

// docs/runs.md describes these for users, who rely on them.

constexpr auto runsTable = R"(CREATE TABLE runs (
    run INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    row_count INTEGER NOT NULL,
    columns TEXT NOT NULL,
    reading TEXT NOT NULL,
    settings TEXT NOT NULL,
    secrets TEXT NOT NULL,
    compared_with TEXT,
    departed INTEGER NOT NULL DEFAULT 0,
    elapsed_ms INTEGER NOT NULL DEFAULT 0,
    timed_out INTEGER NOT NULL DEFAULT 0,
    ended INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0
))";

constexpr auto listRowsTable = R"(CREATE TABLE list_rows (
    run INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    url TEXT NOT NULL,
    fetch_url TEXT,
    note TEXT,
    cells TEXT,
    previous_verdict TEXT,
    previous_status INTEGER,
    previous_final_url TEXT,
    previous_failing_since TEXT,
    source TEXT,
    line INTEGER,
    unread_sitemap TEXT,
    PRIMARY KEY (run, "index")
) WITHOUT ROWID)";

// This table has a rowid, so that the large records are appended in any order and only their keys are sorted.
constexpr auto recordsTable = R"(CREATE TABLE records (
    run INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    status INTEGER,
    final_url TEXT,
    fetched_at TEXT,
    attempts INTEGER NOT NULL,
    more TEXT,
    outcome TEXT NOT NULL,
    first_status INTEGER,
    redirects INTEGER NOT NULL,
    redirect_chain TEXT,
    content_type TEXT,
    bytes INTEGER NOT NULL,
    truncated INTEGER NOT NULL,
    start_ms INTEGER,
    time_ms INTEGER,
    cause TEXT,
    address TEXT,
    dns_ms INTEGER,
    connect_ms INTEGER,
    first_byte_ms INTEGER,
    cert_expires TEXT,
    cert_issuer TEXT,
    page_title TEXT,
    page_h1 TEXT,
    page_description TEXT,
    page_canonical TEXT,
    page_robots TEXT,
    page_indexable INTEGER,
    message TEXT,
    headers TEXT,
    PRIMARY KEY (run, "index")
))";

// A new file is created in format 1 and then upgraded, so that new and upgraded files are the same.
struct AddedColumn {
    QStringView table;
    QStringView name;
    QStringView type;
    /// What the rows that exist get.
    QStringView value{};
};
constexpr std::array columnsOfFormat2{
    AddedColumn{u"runs", u"delivered", u"INTEGER NOT NULL DEFAULT 0", u"ended"},
    AddedColumn{u"runs", u"compared_settings", u"TEXT"},
    AddedColumn{u"runs", u"compared_started", u"TEXT"},
    AddedColumn{u"list_rows", u"known_verdict", u"TEXT"},
    AddedColumn{u"list_rows", u"previous_extracted", u"TEXT"},
    AddedColumn{u"list_rows", u"previous_watch_hash", u"TEXT"},
    AddedColumn{u"list_rows", u"repeated", u"INTEGER"},
    AddedColumn{u"list_rows", u"links", u"TEXT"},
    AddedColumn{u"records", u"extracted", u"TEXT"},
    AddedColumn{u"records", u"watch_hash", u"TEXT"},
    AddedColumn{u"records", u"sha256", u"TEXT"},
};

constexpr auto textsTable = "CREATE TABLE IF NOT EXISTS texts (hash TEXT PRIMARY KEY, packed BLOB NOT NULL)";

constexpr auto decisionsTable =
    "CREATE TABLE IF NOT EXISTS decisions (url TEXT PRIMARY KEY, decision TEXT NOT NULL)";

constexpr auto pageLinksTable = R"(CREATE TABLE IF NOT EXISTS page_links (
    run INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    message TEXT,
    cause TEXT,
    links BLOB,
    anchors BLOB,
    PRIMARY KEY (run, "index")
))";

constexpr auto resultsView = R"(CREATE VIEW results AS SELECT
    l.run, l."index", l.url,
    coalesce(r.verdict, 'unchecked') AS verdict,
    coalesce(r.outcome, CASE WHEN runs.timed_out THEN 'batch-timeout' ELSE 'cancelled' END) AS outcome,
    r.status, r.first_status, r.final_url,
    coalesce(r.redirects, 0) AS redirects,
    r.redirect_chain, r.content_type,
    coalesce(r.bytes, 0) AS bytes,
    coalesce(r.truncated, 0) AS truncated,
    r.start_ms, r.time_ms,
    coalesce(r.attempts, 0) AS attempts,
    nullif(trim(CASE
        WHEN r.verdict IS NOT NULL THEN coalesce(r.message, '')
        WHEN runs.timed_out THEN '%1'
        ELSE '%2'
    END || ' ' || coalesce(l.note, '')), '') AS message,
    CASE
        WHEN coalesce(r.verdict, 'unchecked') IN ('unchecked', 'skipped') THEN NULL
        WHEN r.verdict IN ('broken', 'mismatch')
            AND coalesce(l.known_verdict, l.previous_verdict, '') NOT IN ('broken', 'mismatch') THEN 'broke'
        WHEN r.verdict = 'unsure' AND l.known_verdict IN ('ok', 'redirected')
            AND coalesce(r.cause, '') NOT IN ('rate-limited', 'challenge') THEN 'broke'
        WHEN l.previous_verdict IS NULL THEN 'new'
        WHEN r.watch_hash <> l.previous_watch_hash
            OR EXISTS (SELECT 1 FROM json_each(r.extracted) AS now JOIN json_each(l.previous_extracted) AS was
                ON now.key = was.key AND now.value <> was.value) THEN 'changed'
        WHEN r.verdict IN ('ok', 'redirected') AND l.previous_verdict NOT IN ('ok', 'redirected')
            AND json_extract(r.more, '$.review.accepted') IS NOT 1 THEN 'fixed'
        WHEN r.verdict <> l.previous_verdict OR coalesce(r.status, 0) <> l.previous_status
            OR coalesce(r.final_url, '') <> l.previous_final_url THEN 'changed'
        ELSE 'same'
    END AS change,
    l.previous_verdict,
    nullif(l.previous_status, 0) AS previous_status,
    nullif(l.previous_final_url, '') AS previous_final_url,
    CASE WHEN r.verdict IS NULL THEN 'stopped' ELSE r.cause END AS cause,
    r.address, r.dns_ms, r.connect_ms, r.first_byte_ms,
    substr(r.cert_expires, 1, 10) AS cert_expires,
    r.cert_issuer,
    r.page_title, r.page_h1, r.page_description, r.page_canonical, r.page_robots, r.page_indexable,
    l.source || coalesce(':' || l.line, '') AS found_at,
    r.sha256, json_extract(r.more, '$.body_file') AS saved_as, r.extracted,
    json_extract(l.links, '$.text') AS link_text, json_extract(l.links, '$.count') AS link_count,
    json_extract(l.links, '$.pages') AS linking_pages
FROM list_rows AS l JOIN runs USING (run) LEFT JOIN records AS r USING (run, "index"))";

/// A view cannot have bound values. The text is one of the program's own messages, never user input.
QString literalForStop(Outcome outcome)
{
    return describeStop(outcome, false).message.replace(u'\'', QLatin1String("''"));
}

} // namespace

QString addedColumns(Database &database, QStringView table, QStringView columns)
{
    QStringList present;
    Statement select(database, QStringLiteral("SELECT name FROM pragma_table_info(?)"));
    for (select.run({table.toString()}); select.next();)
        present.append(select.text(0));
    QStringList selected;
    for (const QStringView name : columns.split(u", "))
        selected.append(present.contains(name) ? name.toString() : QStringLiteral("NULL"));
    return selected.join(u", ");
}

bool hasTable(Database &database, QStringView name)
{
    return database.execute(
               QStringLiteral("SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name = ?"),
               {name.toString()}) == 1;
}

bool hasTables(Database &database)
{
    const int format = database.execute(QStringLiteral("PRAGMA user_version")).toInt();
    if (format > runFileFormat)
        database.fail(Text::tr("%1 comes from a newer release of BatchFetch; update to open it."));
    // A view with one of these names could run an arbitrarily slow query.
    const QVariant tables =
        database.execute(QStringLiteral("SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name IN "
                                        "('runs', 'list_rows', 'records')"));
    if (format < 0 || tables != (format == 0 ? 0 : 3))
        database.failAsDamaged();
    return format > 0 && database.isGood();
}

void prepareTables(Database &database)
{
    if (!hasTables(database)) {
        for (const char *table : {runsTable, listRowsTable, recordsTable})
            database.execute(QLatin1String(table));
    }
    bool isUpgraded = false;
    for (const auto &[table, name, type, value] : columnsOfFormat2) {
        if (addedColumns(database, table, name) == name)
            continue;
        isUpgraded = true;
        database.execute(QStringLiteral("ALTER TABLE %1 ADD COLUMN %2 %3").arg(table, name, type));
        if (!value.isEmpty())
            database.execute(QStringLiteral("UPDATE %1 SET %2 = %3").arg(table, name, value));
    }
    if (!isUpgraded)
        return;
    database.execute(QLatin1String(textsTable));
    database.execute(QLatin1String(decisionsTable));
    database.execute(QLatin1String(pageLinksTable));
    database.execute(QStringLiteral("DROP VIEW IF EXISTS results"));
    database.execute(QLatin1String(resultsView)
                         .arg(literalForStop(Outcome::BatchTimeout), literalForStop(Outcome::Cancelled)));
    database.execute(QStringLiteral("PRAGMA user_version = %1").arg(runFileFormat));
}

} // namespace batchfetch
