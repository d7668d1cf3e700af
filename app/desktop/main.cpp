#include "checks/browser/profile.h"
#include "system/process.h"
#include "window/main_window.h"
#include "window/tab_widget.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>

int main(int argc, char *argv[])
{
    using namespace batchfetch;
    const QApplication application(argc, argv);
    QApplication::setApplicationName(QStringLiteral("batchfetch"));
    QApplication::setApplicationVersion(QStringLiteral(BATCHFETCH_VERSION));
    QApplication::setDesktopFileName(QStringLiteral("org.batchfetch.BatchFetch"));
    // This must come after the QApplication, whose event loop may need GLib for native dialogs.
    prepareProcessForFetching();

    QCommandLineParser parser;
    parser.setApplicationDescription(Text::tr("Fetches a list of URLs, and reports one row for each."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(QStringLiteral("FILE"), Text::tr("A list or a run file to open."),
                                 QStringLiteral("[FILE]..."));
    parser.process(application);

    removeLeftBrowserProfiles();
    ui::Workspace workspace;
    {
        ui::MainWindow window(workspace,
                              QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation));
        window.tabs().openFiles(parser.positionalArguments());
        window.show();
        QApplication::exec();
    }
    exitProcess(0);
}
