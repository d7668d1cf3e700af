#include <batchfetch/export.h>
#include <batchfetch/run.h>

#include <QCoreApplication>

using namespace batchfetch;

// Usage: run_list LIST RUN_FILE REPORT
int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList paths = QCoreApplication::arguments();
    const auto list = readLists({.names = {paths.value(1)}});
    const auto settings = readSettings({{"timeout", {"10"}}});
    if (!list || !settings)
        qFatal("%s", qPrintable((list ? settings.problem() : list.problem()).message));

    Run run;
    QObject::connect(&run, &Run::finished, &application, &QCoreApplication::quit);
    run.start({.list = *list, .settings = *settings, .file = runFileAt(paths.value(2))});
    QCoreApplication::exec();

    const auto written =
        run.failure() ? *run.failure() : exportRows(run.rows(), paths.value(3), {.compared = true});
    if (!written)
        qFatal("%s", qPrintable(written.problem().message));
    std::printf("%s\n%s\n", qPrintable(run.status()), qPrintable(run.changes()));
    return run.count(Verdict::Broken) > 0 ? 1 : 0;
}
