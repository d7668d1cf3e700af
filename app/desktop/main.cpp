#include "system/process.h"
#include "window/batch_tabs.h"
#include "window/main_window.h"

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
    // After the application, whose own event loop may need GLib for native dialogs.
    prepareProcessForFetching();

    QCommandLineParser parser;
    parser.setApplicationDescription(Text::tr("Fetches a list of URLs, and gives one row for each."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(QStringLiteral("FILE"), Text::tr("A list or a run file to open."),
                                 QStringLiteral("[FILE]..."));
    parser.process(application);

    ui::Workspace workspace;
    {
        ui::MainWindow window(workspace, QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
        window.tabs().openFiles(parser.positionalArguments());
        window.show();
        QApplication::exec();
    }
    // Name lookups cannot be aborted, and must not see the libraries go.
    std::_Exit(0);
}
