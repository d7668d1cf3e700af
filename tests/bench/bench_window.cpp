// Measures how long each step blocks the window's event loop, when it fetches 100,000 rows and when it opens
// a million. Usage: bench_window [FILE], where FILE is a run of a million rows, to measure only that.

#include "common/widgets.h"
#include "files.h"
#include "input/list_panel.h"
#include "measurement.h"
#include "results/exporter.h"
#include "runs.h"
#include "runs/run_rows.h"
#include "runs/store/run_writer.h"
#include "stub_server.h"
#include "window_driver.h"

#include "system/process.h"

#include <QProcess>

#include <cstdio>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

constexpr int rows = 100'000;

/// Calls `act`, and runs the event loop until shortly after `done`, with a timer that should fire every
/// millisecond.
void step(const char *name, const std::function<void()> &act, const std::function<bool()> &done)
{
    QElapsedTimer sinceBeat;
    QElapsedTimer total;
    QDeadlineTimer settled(QDeadlineTimer::Forever);
    qint64 maxLineLength = 0;
    qint64 taken = 0;
    QEventLoop loop;
    QTimer heartbeat;
    heartbeat.setTimerType(Qt::PreciseTimer);
    heartbeat.callOnTimeout(&loop, [&] {
        maxLineLength = std::max(maxLineLength, sinceBeat.restart());
        if (total.hasExpired(180'000))
            qFatal("%s did not end", name);
        if (settled.isForever() && done()) {
            taken = total.elapsed();
            settled.setRemainingTime(600);
        }
        if (settled.hasExpired())
            loop.quit();
    });
    heartbeat.start(1);
    total.start();
    sinceBeat.start();
    act();
    loop.exec();
    std::printf("  %-34s %4lld ms, done after %5.1f s, peak so far %4.0f MB\n", name, maxLineLength,
                double(taken) / 1000, bench::peakMemoryMb(QApplication::applicationPid()));
    std::fflush(stdout);
}

/// Saves a run of a million rows by copying the records of `fetched`, because fetching them would take
/// minutes.
void saveMillion(const RunRows &fetched, const QString &path)
{
    const QList<Row> samples = *fetched.read(fetched.allIndexes().first(RunRows::rowsPerRead));
    QStringList urls;
    for (qsizetype index = 0; index < maxListRows; ++index)
        urls.append(samples[index % samples.size()].url + '/' + QString::number(index));
    saveRecords(requestOf(listOf(urls), {}, RunFile::at(path)), [&](qsizetype index) {
        RowRecord record = *samples[index % samples.size()].record;
        record.facts.body.clear();
        return record;
    });
}

void openMillion(WindowDriver &d, const QString &path)
{
    const auto settled = [&] { return d.tab().results().proxy().isUpToDate(); };
    std::printf("\nThe same with a million saved rows, from a file of %lld MB, with %.0f MB in use before\n",
                QFileInfo(path).size() / 1'000'000, bench::peakMemoryMb(QApplication::applicationPid()));
    step(
        "open, until rows are shown", [&] { d.window->tabs().openFiles({path}); },
        [&] { return d.view().model()->rowCount() == maxListRows; });
    step(
        "read the rest of the file", [] {},
        [&] { return d.hasResults() && d.tab().list().parsedList().list->rows.size() == maxListRows; });
    step(
        "group by cause", [&] { d.clickCard("Summary", 0); }, settled);
    step(
        "filter by verdict", [&] { click(d.tab(), "Show rows that are ok"); }, settled);
    step(
        "show all", [&] { click(d.tab(), "Show all verdicts"); },
        [&] { return d.view().model()->rowCount() == maxListRows; });
    step(
        "sort by URL", [&] { d.clickHeading(ColumnId::Url); }, settled);
    step(
        "filter by text", [&] { d.type("Filter rows", "articles/77"); }, settled);
    step(
        "clear the filter", [&] { d.type("Filter rows", {}); }, settled);
    step(
        "sort by status", [&] { d.clickHeading(ColumnId::Status); }, settled);
}

void fetchList(WindowDriver &d)
{
    StubServer server(4);
    server.stopRecording();
    QByteArray headers = "Content-Type: text/html\r\n";
    for (int i = 0; i < 12; ++i)
        headers +=
            "X-Header-" + QByteArray::number(i) + ": the same value for every page, as on most sites\r\n";
    server.handle("/", [headers](const Request &request) {
        return response(request.target.endsWith('7') ? 404 : 200, QByteArray(3000, 'x'),
                        headers + "ETag: " + request.target + "\r\n");
    });
    QString list = "url\ttitle\n";
    for (int i = 0; i < rows; ++i)
        list += server.url(QString("/articles/%1").arg(i * 7919LL % rows), i % 4) +
                QString("\tArticle number %1\n").arg(i);

    const auto settled = [&] { return d.tab().results().proxy().isUpToDate(); };
    const auto finished = [&] { return d.hasResults(); };
    const auto done = [&] { return d.tab().results().proxy().results().tally().total(); };
    const auto press = [](Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        return [=] { WindowDriver::press(key, modifiers); };
    };
    std::printf("\nThe window's longest stall with 100,000 rows, on the %s platform\n",
                qPrintable(QApplication::platformName()));
    step(
        "paste", [&] { paste(QApplication::focusWidget(), list); },
        [&] { return d.tab().list().parsedList().list->rows.size() == rows; });
    step("start", press(Qt::Key_Return, Qt::ControlModifier), [&] { return done() > 0; });
    step(
        "live updates", [] {}, [&] { return done() > rows / 5; });
    step(
        "live updates while sorted", [&] { d.clickHeading(ColumnId::Status); },
        [&] { return done() > rows * 2 / 5; });
    step("cancel", press(Qt::Key_Escape), finished);
    step("fetch again, to the end", press(Qt::Key_F5), finished);
    step(
        "sort by URL", [&] { d.clickHeading(ColumnId::Url); }, settled);
    step(
        "filter by text", [&] { d.type("Filter rows", "number 1"); }, settled);
    step(
        "clear the filter", [&] { d.type("Filter rows", {}); }, settled);
    step(
        "select a row", [&] { d.clickRow(0); }, settled);
    step("select all", press(Qt::Key_A, Qt::ControlModifier), settled);
    step("copy", press(Qt::Key_C, Qt::ControlModifier),
         [] { return QApplication::clipboard()->text().front().isDigit(); });
    step(
        "filter by verdict", [&] { click(d.tab(), "Show rows that are broken"); }, settled);
    step(
        "export",
        [&] {
            d.tab().exporter().write(d.table(), {}, d.folder.filePath("out.csv"), {.byteOrderMark = true});
        },
        [&] { return d.tab().noticeBar().text().startsWith("Exported 100,000 rows"); });
}

} // namespace

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);
    prepareProcessForFetching();
    WindowDriver driver;
    if (QApplication::arguments().size() > 1) {
        openMillion(driver, QApplication::arguments().at(1));
        return 0;
    }
    fetchList(driver);
    const QString path = driver.folder.filePath("million.batchfetch");
    saveMillion(driver.table().rows, path);
    // A new process has no freed memory that would hide what the file needs.
    return QProcess::execute(QApplication::applicationFilePath(), {path});
}
