#pragma once

#include "runs/run_rows.h"
#include "runs/store/database.h"

#include <memory>

namespace batchfetch {

// These functions hold the SQL of a run file. They report errors through the Database.

/// A range of consecutive rows, counted from 0.
struct RowRange {
    qsizetype first = 0;
    qsizetype last = 0;

    /// Returns the values for `run = ? AND "index" BETWEEN ? AND ?`. The file counts from 1, as exports do.
    [[nodiscard]] QVariantList boundIn(int run) const { return {run, qint64{first + 1}, qint64{last + 1}}; }
};
/// Joins consecutive indexes into ranges, without reordering them, so that each range takes one query.
QList<RowRange> rangesOf(const QList<qsizetype> &indexes);

// schema.cpp

inline constexpr int runFileApplicationId = 0x42466368; // "BFch"
/// Returns false for a new database. It is an error if the tables are not those of a known format.
bool hasTables(Database &database);
/// Returns `columns`, which are separated by ", ", with NULL for each that the table lacks. Readers select
/// the columns that format 1 does not have in this way, because reading never upgrades a file.
QString addedColumns(Database &database, QStringView table, QStringView columns);
bool hasTable(Database &database, QStringView name);
/// Creates the tables, or upgrades those of an older format.
void prepareTables(Database &database);

// runs_table.cpp

/// Returns the numbers in ascending order.
QList<int> readRunNumbers(Database &database);
RunInfo readRunInfo(Database &database, int number);
void writeRunInfo(Database &database, const RunInfo &run);
/// This also increments the run's revision.
void writeRunClock(Database &database, int number, RunClock clock);
/// Does nothing if the run has changed since `revision`. It leaves the revision as it is.
void writeDelivered(Database &database, int number, qint64 revision);
void dropAllButNewest(Database &database, int kept);

// list_table.cpp

/// Returns a message with %1 for the file's name.
QString whyRowsAreMissing();
/// Replaces the run's rows. Passwords are written as ***.
void writeList(Database &database, int run, const UrlList &list, const Baseline &baseline);
/// Appends rows that were found on pages, and updates the run's number of rows.
void addListedRows(Database &database, int run, const QList<Row> &rows);
/// Here and in the next two functions, a missing row is an error.
void forEachListedRow(Database &database, int run, const QList<RowRange> &ranges,
                      const std::function<void(Row)> &take);
UrlList readWholeList(Database &database, const RunInfo &run);
qsizetype readLongestUrlLength(Database &database, const RunInfo &run);
/// Reads only each row's index and the URL to fetch, in order. This is much faster than reading full rows.
void forEachUrl(Database &database, int run, const std::function<void(qsizetype, const QString &)> &take);
/// Returns the SQL that selects a row's sitemap facts and its previous result, for readListedFacts().
QString listedFactColumns(Database &database);
void readListedFacts(Database &database, const Statement &select, int firstColumn, Row &row);

// records_table.cpp

/// Replaces any earlier records of the same rows. Neither the body nor the URL is written.
void writeRecords(Database &database, int run, const QList<std::shared_ptr<const RowRecord>> &records);
void forEachRecord(Database &database, int run, const QList<RowRange> &ranges,
                   const std::function<void(RowRecord &&)> &take, RowParts parts = RowParts::All);
void dropRecordsBefore(Database &database, int run, qsizetype index);
/// Reads only the fields that RowDigest and PreviousResult need, which is much faster than reading full rows.
/// It skips the rows that have neither a record nor a previous result.
void forEachPartialRow(Database &database, int run, const QList<RowRange> &ranges,
                       const std::function<void(const Row &)> &take);
Tally countVerdicts(Database &database, const RunInfo &run);

// content_table.cpp. The table `texts` has each watched text once, under its hash.

/// Returns the extracted values and the watch hash, as two columns hold them.
QVariantList storedContent(const std::shared_ptr<const Content> &content);
Content readContent(Database &database, const Statement &select, int firstColumn);
/// The keys are hashes. A text that the file has already is not written again.
void writeTexts(Database &database, const QHash<QString, QByteArray> &texts);
/// Fills in each text that is empty, if the file has it.
void readMissingTexts(Database &database, QHash<QString, QByteArray> &texts);
/// Copies the texts of the baseline's results.
void copyTexts(Database &from, Database &to, const Baseline &baseline);
void dropUnusedTexts(Database &database);

// links_table.cpp. The table `page_links` has what the last run needs to resume following links.

/// These two convert the column `links` of `list_rows`.
QVariant storedRowLinks(const std::optional<RowLinks> &links, const QStringList &pages);
void readRowLinks(Database &database, const QString &stored, Row &row);
/// A record without RowRecord::links keeps those that the file has.
void writeLinkRecords(Database &database, int run, const QList<std::shared_ptr<const RowRecord>> &records);
void readLinkRecords(Database &database, int run, QHash<qsizetype, RowRecord> &records);
void dropLinkRecords(Database &database);

// decisions_table.cpp. The table `decisions` belongs to the file, and not to one run.

QJsonObject storedDecision(const Decision &decision);
Decision decisionFrom(const QJsonObject &json);
Decisions readDecisions(Database &database);
/// Leaves the decisions on other URLs as they are. An empty decision is deleted.
void writeDecisions(Database &database, const Decisions &decisions);

// digests_table.cpp. This optional table is a cache, because reading every record of a long run takes
// seconds. An entry is valid for one revision of the run and one release of BatchFetch.

/// Does nothing for a run with few records.
void writeDigests(Database &database, int run, const RunDigests &digests);
std::optional<RunDigests> readDigests(Database &database, const RunInfo &run);
void dropDigestsBefore(Database &database, int run);

} // namespace batchfetch
