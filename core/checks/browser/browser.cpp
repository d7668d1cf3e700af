#include "checks/browser/browser.h"

#include "base/text.h"

#include <QEventLoop>
#include <QSslConfiguration>
#include <QStandardPaths>

#include <mutex>

namespace batchfetch {
namespace {

QStringList browserArguments(const QString &profile, bool isInsecure, Browser::Mode mode)
{
    // Whatever the browser asks for by itself goes to a proxy that does not exist, and no name is looked up.
    QStringList arguments{QLatin1String("--user-data-dir=") + profile,
                          QStringLiteral("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")};
    // The features are background requests, and hidden pages that would double the cost of each tab.
    arguments +=
        QStringLiteral(
            "--remote-debugging-pipe --no-startup-window --no-first-run --no-default-browser-check "
            "--proxy-server=nowhere.invalid --proxy-bypass-list=<-loopback> --disable-quic --no-pings "
            "--disable-background-networking --disable-component-update "
            "--component-updater=url-source=about:blank --disable-default-apps --disable-extensions "
            "--disable-component-extensions-with-background-pages --disable-sync "
            "--disable-domain-reliability "
            "--disable-client-side-phishing-detection --disable-breakpad --disable-field-trial-config "
            "--disable-auto-reload --password-store=basic --use-mock-keychain "
            "--disable-features=Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,"
            "NetworkTimeServiceQuerying,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
            "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,BackForwardCache")
            .split(u' ');
    if (mode == Browser::Mode::Headless) {
        arguments +=
            QStringLiteral("--headless --disable-gpu --mute-audio --hide-scrollbars "
                           "--autoplay-policy=user-gesture-required --js-flags=--max-old-space-size=256")
                .split(u' ');
    }
    if (isInsecure)
        arguments.append(QStringLiteral("--ignore-certificate-errors"));
    return arguments;
}

/// The browser has its own list of roots, which lacks those that a company has added to the system's.
QList<QSslCertificate> rootsOfFetching(const FetchOptions &options)
{
    QFile file(qEnvironmentVariable("SSL_CERT_FILE"));
    const bool hasFile = !file.fileName().isEmpty() && file.open(QIODevice::ReadOnly);
    const QList<QSslCertificate> all =
        options.caCertificates + QSslConfiguration::systemCaCertificates() +
        (hasFile ? QSslCertificate::fromDevice(&file) : QList<QSslCertificate>());
    return QSet<QSslCertificate>(all.begin(), all.end()).values();
}

QString howToNameBrowser()
{
    return Text::tr("name one with --browser-path (“Browser program” in the window) or BATCHFETCH_BROWSER");
}

} // namespace

Fallible<QString> findBrowser(const QString &chosen)
{
    const QString named = chosen.isEmpty() ? qEnvironmentVariable("BATCHFETCH_BROWSER") : chosen;
    for (const QString &name : named.isEmpty() ? usualBrowsers() : QStringList{named}) {
        const bool isPath = QFileInfo(name).fileName() != name;
        if (QString path = QStandardPaths::findExecutable(isPath ? QFileInfo(name).absoluteFilePath() : name);
            !path.isEmpty())
            return path;
    }
    return Problem{named.isEmpty()
                       ? Text::tr("No browser was found. Install Chromium, Chrome or Edge, or %1.")
                             .arg(howToNameBrowser())
                       : Text::tr("The browser “%1” was not found, or is no program. It must be Chromium, "
                                  "Chrome or Edge; %2.")
                             .arg(printable(named), howToNameBrowser())};
}

std::optional<Problem> checkBrowser(const QString &chosen)
{
    static std::mutex mutex;
    static QString working;
    const auto program = findBrowser(chosen);
    if (!program)
        return program.problem();
    if (const std::lock_guard lock(mutex); *program == working)
        return std::nullopt;

    std::optional<Problem> problem;
    QEventLoop loop;
    const Browser browser(*program, {}, Browser::Mode::Headless);
    QObject::connect(&browser, &Browser::ready, &loop, &QEventLoop::quit);
    QObject::connect(&browser, &Browser::ended, &loop, [&](const QString &why) {
        problem = Problem{why};
        loop.quit();
    });
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    if (const std::lock_guard lock(mutex); !problem)
        working = *program;
    return problem;
}

Browser::Browser(const QString &chosen, const FetchOptions &options, Mode mode) : m_mode(mode)
{
    removeLeftBrowserProfiles();
    connect(&m_process, &QProcess::finished, this, [this] { end(describeExit()); });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            end(describeExit());
    });
    if (const auto problem = start(chosen, options))
        end(problem->message);
}

Browser::~Browser()
{
    m_process.disconnect();
}

std::optional<Problem> Browser::start(const QString &chosen, const FetchOptions &options)
{
    const auto program = findBrowser(chosen);
    if (auto problem = program ? m_profile.prepare(rootsOfFetching(options)) : program.problem())
        return problem;
    m_process.setProgram(*program);
    m_process.launch(browserArguments(m_profile.path(), options.insecure, m_mode), isVisible());
    m_startLimit.start();
    m_devTools.call({}, "Browser.getVersion", {}, this, [this](const DevTools::Answer & /*version*/) {
        m_startLimit.stop();
        m_isReady = true;
        Q_EMIT ready();
    });
    return std::nullopt;
}

void Browser::giveUp()
{
    end(Text::tr("The browser %1 does not answer. It must be Chromium, Chrome or Edge; %2.")
            .arg(printable(m_process.program()), howToNameBrowser()));
}

QString Browser::describeExit() const
{
    if (m_isReady)
        return Text::tr("The browser has ended.");
    QFile log(m_process.logPath());
    const QString said =
        log.open(QIODevice::ReadOnly) ? QString::fromUtf8(log.read(qint64{64} * 1024)).trimmed() : QString();
    const QString program = printable(m_process.program());
    if (said.contains(u"disallowed by the system admin")) {
        return Text::tr("A policy forbids the remote debugging that BatchFetch needs to control %1. Ask your "
                        "administrator to set RemoteDebuggingAllowed, or use another browser; %2.")
            .arg(program, howToNameBrowser());
    }
    const QString reason = m_process.error() == QProcess::FailedToStart ? m_process.errorString()
                           : said.isEmpty() ? Text::tr("it ended with the code %1").arg(m_process.exitCode())
                                            : excerpt(said.section(u'\n', -1), 300);
    return Text::tr("The browser %1 did not start (%2). It must be Chromium, Chrome or Edge; %3.")
        .arg(program, reason, howToNameBrowser());
}

void Browser::end(const QString &why)
{
    if (!std::exchange(m_hasEnded, true))
        QTimer::singleShot(0, this, [this, why] { Q_EMIT ended(why); });
}

} // namespace batchfetch
