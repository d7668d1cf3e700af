#include "checks.h"
#include "export/formats.h"
#include "files.h"
#include "runs.h"
#include "sql.h"
#include "stub_server.h"
#include "this_system.h"

#include <QTemporaryDir>

#include <numeric>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

QString problemOf(const auto &fallible)
{
    return fallible ? QString() : fallible.problem().message;
}

RunRows lastRunIn(const QString &path)
{
    const auto file = RunFile::at(path);
    return *file->rows(*file->info());
}

QByteArray reportOf(const RunRows &rows)
{
    const QTemporaryDir folder;
    QList<int> all(rows.count());
    std::iota(all.begin(), all.end(), 0);
    const auto written =
        exportRows(rows, all, folder.filePath("out"),
                   {.format = Format::JsonLines,
                    .columns = {"+fetched_at", "+failing_since", "+cause", "+address", "+connect_ms",
                                "+first_byte_ms", "+page_title", "+page_indexable"},
                    .compared = true});
    return written ? readFile(folder.filePath("out")) : written.problem().message.toUtf8();
}

} // namespace

class RunFileTest : public TestCase {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_path;
    FetchPool m_pool{4};

protected:
    void setUp() override
    {
        m_path = m_folder.emplace().filePath(isWindows ? "a #%41é日本.batchfetch" : "a ?#%41é.batchfetch");
    }

private Q_SLOTS:
    void aLongRunCountsTheSameWithAndWithoutItsDigests()
    {
        StubServer server(2);
        const QString flaky = server.script("/flaky", {response(200), response(404), response(429)});
        QStringList lines(10'000, "mailto:a@x.test");
        lines << server.url("/fine", 1) << flaky << server.script("/old", {redirect(301, "/new")})
              << "htp://x";
        const Settings typed{{"skip-non-web", {""}}};
        saveRun(m_path, listOf(QStringList{"url\tnote"} + lines), typed);
        const auto verify = [&](const RunRows &fetched) {
            const RunRows read = lastRunIn(m_path);
            QVERIFY(read.tally() == fetched.tally());
            QCOMPARE(read.hostsWithProblems(), QStringList{"127.0.0.1"});
            for (qsizetype index = 0; index < read.count(); ++index)
                QVERIFY(*read.lastDigest(index) == *fetched.lastDigest(index));
            QCOMPARE(read.at(10'001).record->facts.status, fetched.at(10'001).record->facts.status);
        };
        const RunRows second = saveRun(m_path, listOf(QStringList{"url\tnote"} + lines), typed);
        QCOMPARE(second.tally().count(Change::Broke), 1);
        QCOMPARE(runSql(m_path, "SELECT run FROM digests JOIN runs USING (run, revision)"),
                 QStringList({"1", "2"}));
        verify(second);

        RunWith run(lastRunIn(m_path), m_pool);
        QCOMPARE(repeat(run, {10'001}), "");
        QVERIFY(waitForResults(run));
        QCOMPARE(run.rows().tally().count(Verdict::Unsure), 1);
        verify(run.rows());
        QCOMPARE(runSql(m_path, "UPDATE records SET verdict = 'mismatch' WHERE status = 429"), QStringList());
        QCOMPARE(lastRunIn(m_path).tally().count(Verdict::Unsure), 1); // so no record was read
        QCOMPARE(runSql(m_path, "UPDATE records SET verdict = 'unsure' WHERE status = 429"), QStringList());
        for (const char *spoiling :
             {"UPDATE digests SET packed = printf('%.*c', length(packed), 'z')",
              "UPDATE digests SET packed = zeroblob(length(packed)), revision = 0",
              "UPDATE digests SET packed = 'z', revision = (SELECT max(revision) FROM runs WHERE run = 2)",
              "DROP TABLE digests"}) {
            QCOMPARE(runSql(m_path, spoiling), QStringList());
            verify(run.rows());
        }
    }

    void aChallengeAndAMaskedUrlCountTheSameWhenReadBack()
    {
        StubServer server;
        const QString withPassword = server.url("/go?to=https://me:secret@x.test/");
        const QString challenged = server.script("/a", {response(429, {}, "cf-mitigated: challenge\r\n")});
        const auto baseline = std::make_shared<Baseline>(
            Baseline{{"export"}, {PreviousResult{Verdict::Ok, 200, withPassword}}});
        RunRequest request = requestOf(listOf({withPassword, challenged}), {}, RunFile::at(m_path));
        request.baseline = baseline;
        Run run(m_pool);
        run.start(request);
        QVERIFY(waitForResults(run));
        QCOMPARE(run.rows().tally().count(Change::Same), 1);
        QVERIFY(lastRunIn(m_path).tally() == run.rows().tally());
    }

    void aRunReadsBackTheSame()
    {
        StubServer server;
        const auto list = listOf({"url\t\"a\"\"); DROP TABLE runs; --\"\tcode", "/old\t'; --\t301",
                                  "/missing\t\"two\nlines\"", "no URL\t=1\t", "/hold\tżó", "/never"},
                                 {.expectStatusColumn = "code", .baseUrl = server.url()});
        server.script("/old", {redirect(301, "/new")});
        server.script("/missing", {response(404, {}, "Content-Type: text/plain\r\nX-Name: Zoë\r\n")});
        const auto run = startRun(list, m_pool, {{"concurrency", {"1"}}}, RunFile::at(m_path));
        QTRY_COMPARE(server.requests("/hold").size(), 1);
        run->cancel();
        QVERIFY(waitForResults(*run));
        QCOMPARE(filesIn(m_folder->path()), QStringList{QFileInfo(m_path).fileName()});
        QVERIFY(isPrivate(m_path));

        const QByteArray before = readFile(m_path);
        const RunRows rows = lastRunIn(m_path);
        QCOMPARE(columnOf(rows, "verdict"),
                 QStringList({"ok", "broken", "broken", "unchecked", "unchecked"}));
        QCOMPARE(reportOf(rows), reportOf(run->rows()));
        QCOMPARE(rows.tally().summary(rows.elapsed()), run->status());
        QCOMPARE(readFile(m_path), before);
        QCOMPARE(filesIn(m_folder->path()).size(), 1);

        for (const Column &column : defaultColumns(knownColumns(ReportKind::Results), false, true)) {
            QStringList cells = columnOf(rows, column.name);
            if (column.type == Column::Type::Flag)
                cells.replaceInStrings("false", "0");
            QCOMPARE(runSql(m_path, "SELECT \"" + column.name + "\" FROM results ORDER BY \"index\""), cells);
        }
    }

    /// This file must open in every later release, with the same report.
    void format1Opens()
    {
        writeFile(m_path, readFile(QFINDTESTDATA("format_1.batchfetch")));
        const RunRows rows = lastRunIn(m_path);
        QCOMPARE(reportOf(rows), readFile(QFINDTESTDATA("format_1.jsonl")));
        QCOMPARE(*rows.file()->runNumbers(), QList({2, 3}));
        QCOMPARE(describe(rows.info().settings.values, Naming::Flags),
                 "--concurrency 1, --batch-timeout 0.5");
        QCOMPARE(rows.info().settings.secrets, QStringList{"header"});
        QCOMPARE(rows.file()->list(rows.info())->expectStatusColumn, 1);
        QCOMPARE(columnOf(rows, "found_at").first(), "map.csv:2");

        const RunRows added = saveRun(m_path, listOf({"htp://typo"}));
        QCOMPARE(added.info().number, 4);
        QCOMPARE(columnOf(added, "change"), QStringList{"same"});
    }

    void aFileThatCannotBeUsedIsLeftAlone_data()
    {
        QTest::addColumn<QString>("harm");
        QTest::addColumn<QString>("message");
        QTest::newRow("text") << "text"
                              << "not a BatchFetch run file";
        QTest::newRow("one byte") << "one byte"
                                  << "not a BatchFetch run file";
        QTest::newRow("another program's") << "PRAGMA application_id = 7; PRAGMA journal_mode = WAL"
                                           << "not a BatchFetch";
        QTest::newRow("newer") << "PRAGMA user_version = 3"
                               << "newer release";
        QTest::newRow("cut short") << "cut"
                                   << "damaged";
        QTest::newRow("a page overwritten") << "overwrite"
                                            << "damaged";
        QTest::newRow("a view for a table") << "DROP TABLE records; CREATE VIEW records AS SELECT 1"
                                            << "damaged";
    }
    void aFileThatCannotBeUsedIsLeftAlone()
    {
        QFETCH(QString, harm);
        QFETCH(QString, message);
        saveRun(m_path, listOf(QStringList(500, "htp://typo")));
        QByteArray bytes = readFile(m_path);
        const QMap<QString, QByteArray> rewritten{
            {"text", "my notes"},
            {"one byte", "x"},
            {"cut", bytes.first(5000)},
            {"overwrite", bytes.replace(bytes.size() - 8192, 4096, QByteArray(4096, 'x'))}};
        if (rewritten.contains(harm))
            writeFile(m_path, rewritten[harm]);
        for (const QString &statement : rewritten.contains(harm) ? QStringList() : harm.split(';'))
            runSql(m_path, statement);

        const QByteArray before = readFile(m_path);
        VERIFY_CONTAINS(problemOf(RunFile::at(m_path)->lockForWriting()), message);
        VERIFY_CONTAINS(RunFile::at(m_path)->check().value_or(Problem()).message, message);
        QCOMPARE(readFile(m_path), before);
        QCOMPARE(filesIn(m_folder->path()).size(), 1);
    }

    void invalidValuesAreReportedAsDamage()
    {
        for (const char *harm :
             {"UPDATE records SET verdict = 'guilty'", "UPDATE runs SET row_count = 99999999999",
              "DELETE FROM list_rows", "UPDATE runs SET columns = '['"}) {
            RunFile::remove(m_path);
            saveRun(m_path, listOf({"htp://typo"}));
            runSql(m_path, harm);
            const auto file = RunFile::at(m_path);
            const auto run = file->info();
            VERIFY_CONTAINS(run ? problemOf(file->rows(*run)) : problemOf(run), "damaged");
        }
    }

    void aFileHasOneWriterButManyReaders()
    {
        StubServer server;
        const auto run =
            startRun(listOf({server.url("/hold"), server.url()}), m_pool, {}, RunFile::at(m_path));
        VERIFY_CONTAINS(problemOf(RunFile::at(m_path)->lockForWriting()), "is in use");
        QTRY_COMPARE(columnOf(lastRunIn(m_path), "verdict"), QStringList({"unchecked", "ok"}));
        QVERIFY(checkOutputPath(m_path));
        server.release();
        QVERIFY(waitForResults(*run));

        Database other({m_path, {}}, Database::Access::Write);
        other.execute("BEGIN IMMEDIATE");
        VERIFY_CONTAINS(problemOf(RunFile::at(m_path)->lockForWriting()), "in use by another program");
    }

    void anOutdatedRunIsNotFetchedAgain()
    {
        RunWith mine(saveRun(m_path, listOf({"htp://typo"})), m_pool);
        QCOMPARE(repeat(mine, {0}), "");
        QVERIFY(waitForResults(mine));
        QVERIFY(!*isOutdated(mine.rows()));

        RunWith theirs(lastRunIn(m_path), m_pool);
        QCOMPARE(repeat(theirs, {0}), "");
        QVERIFY(waitForResults(theirs));
        VERIFY_CONTAINS(repeat(mine, {0}), "changed by another program");
        saveRun(m_path, listOf({"htp://other"}));
        QVERIFY(*isOutdated(theirs.rows()));
    }

    void fetchingAgainKeepsFailingSince()
    {
        saveRun(m_path, listOf({"htp://typo"}));
        runSql(m_path, "UPDATE records SET fetched_at = '2001-01-01T00:00:00Z'");
        RunWith run(lastRunIn(m_path), m_pool);
        for (int times = 0; times < 2; ++times) {
            QCOMPARE(repeat(run, {0}), "");
            QVERIFY(waitForResults(run));
        }
        QCOMPARE(columnOf(lastRunIn(m_path), "failing_since"), QStringList{"2001-01-01T00:00:00Z"});
        QVERIFY(columnOf(lastRunIn(m_path), "fetched_at").first() > "2002");
    }

    void secretsAreNotStored()
    {
        StubServer proxy;
        proxy.handle("http://",
                     [](const Request &) { return response(200, {}, "Set-Cookie: id=hush1\r\n"); });
        const Settings typed{{"user", {"me:hush2"}},
                             {"header", {"X-Key: hush3"}},
                             {"proxy", {proxy.url().replace("//", "//me:hush4@")}},
                             {"save-bodies", {m_folder->filePath("bodies")}},
                             {"retries", {"1"}}};
        saveRun(m_path,
                listOf({"url\tto", "http://me:hush5@localhost/\thttp://me:hush6@localhost/", "/path\t",
                        "localhost/\towner:me@example.com", "localhost/?next=http://me:hush8@localhost/\t"},
                       {.baseUrl = "http://me:hush7@localhost"}),
                typed);
        QVERIFY(!readFile(m_path).contains("hush"));

        RunWith run(lastRunIn(m_path), m_pool);
        const StoredSettings stored = run.rows().info().settings;
        QCOMPARE(problemOf(stored.under(stored.values, Naming::Flags)),
                 "This run used --header, a name and password in --proxy, --save-bodies, and --user, which "
                 "are not "
                 "stored. Give them again.");
        Settings given = typed;
        given.remove("retries");
        QCOMPARE(*stored.under(given, Naming::Flags), typed);
        QCOMPARE(run.rows().at(2).cells, QStringList{"owner:me@example.com"});
        QCOMPARE(repeat(run, {0, 1, 2, 3}, typed), "");
        QVERIFY(waitForResults(run));
        QCOMPARE(columnOf(lastRunIn(m_path), "verdict"), QStringList(4, "ok"));
        VERIFY_CONTAINS(run.hints().value(0), "3 rows were not fetched");

        const RunRows again =
            saveRun(m_path, std::make_shared<RunList>(*run.rows().file()->list(run.rows().info())), typed);
        QCOMPARE(columnOf(again, "verdict"), QStringList({"unchecked", "unchecked", "ok", "unchecked"}));
        VERIFY_CONTAINS(columnOf(again, "message").first(), "token in its URL is not stored");
        QCOMPARE(proxy.requests().size(), 6);
    }

    void aFinishedRunNeedNotBeCountedAgain()
    {
        const RunRows rows = saveRun(m_path, listOf({"htp://typo"}));
        RunSummary known = RunSummary::of(rows);
        known.tally.add({.verdict = Verdict::Ok});
        QCOMPARE(rows.file()->summaries({known})->first().tally.total(), 2);
        --known.revision;
        QCOMPARE(rows.file()->summaries({known})->first().tally.total(), 1);
    }

    void aRunFileCannotSetUnsafeOptions()
    {
        saveRun(m_path, listOf({"htp://typo"}));
        runSql(m_path,
               QString("UPDATE runs SET settings = '{`header`: [`@x`], `save-bodies`: [`y`], `warp`: [``]}'")
                   .replace('`', '"'));
        const StoredSettings stored = lastRunIn(m_path).info().settings;
        QCOMPARE(stored.values.keys(), QStringList{"warp"});
        VERIFY_CONTAINS(problemOf(stored.under({}, Naming::Flags)), "--warp, which needs a newer release");
    }

    void aListCanBeEditedAgain_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QString>("column");
        QTest::newRow("lines") << QStringList{"a.test/ my note", "/path", "no URL"} << "";
        QTest::newRow("cells that lines would lose")
            << QStringList{"link", "heading", "# note", "a.test/x,y"} << "link";
        QTest::newRow("a table") << QStringList{"url,link,code", "\"x\ty\",/a,301", "\"\"\"q\"\"\n\",,",
                                                "a.test,b.test"}
                                 << "link";
    }
    void aListCanBeEditedAgain()
    {
        QFETCH(QStringList, lines);
        QFETCH(QString, column);
        const auto list = listOf(lines, {.urlColumns = {column},
                                         .expectStatusColumn = "code",
                                         .baseUrl = "https://b.test",
                                         .forceTable = !column.isEmpty()});
        const EditableList editable = toEditableList(*list);
        const auto read = parseEditedList(editable.text, editable.choices).list;
        QCOMPARE(read->rows.size(), 3);
        QCOMPARE(read->urls(), list->urls());
        QCOMPARE(read->columnNames, list->columnNames);
        QCOMPARE(read->expectStatusColumn, list->expectStatusColumn);
        for (qsizetype row = 0; row < 3; ++row)
            QCOMPARE(read->cells.row(row), list->cells.row(row));
    }

    void deletingTheFileFailsTheRun()
    {
        SKIP_ON_WINDOWS("Windows does not let anybody delete an open file.");
        const auto run = startRun(listOf({"htp://typo"}), m_pool, {}, RunFile::at(m_path));
        QVERIFY(QFile::remove(m_path));
        QVERIFY(waitForResults(*run));
        VERIFY_CONTAINS(run->failure().value_or(Problem()).message, "moved or deleted");
    }

    void saveAsWritesTheUnsavedRows()
    {
        NEEDS_FILE_SIZE_LIMIT;
        const auto run = startRun(listOf(QStringList(3000, "htp://typo")), m_pool, {}, RunFile::at(m_path));
        {
            const FileSizeLimit limit(QFileInfo(m_path + "-wal").size());
            QVERIFY(waitForResults(*run));
        }
        VERIFY_CONTAINS(run->failure().value_or(Problem()).message, "the disk is full");
        QVERIFY(run->rows().hasUnsavedRows());
        QCOMPARE(lastRunIn(m_path).tally().count(Verdict::Unchecked), 3000);

        const QString taken = writeFile(m_folder->filePath("taken"), "mine");
        VERIFY_CONTAINS(saveAs(run->rows(), taken).value_or(Problem()).message,
                        "a file with that name exists");
        QCOMPARE(readFile(taken), "mine");
        const QString copy = m_folder->filePath("copy");
        QCOMPARE(saveAs(run->rows(), copy).value_or(Problem()).message, "");
        QCOMPARE(lastRunIn(copy).tally().count(Verdict::Broken), 3000);
    }
};

BATCHFETCH_TEST(RunFileTest)
#include "tst_run_file.moc"
