#include "tab/batch_starter.h"

#include "checks/browser/second_opinion.h"
#include "common/background.h"
#include "input/list_panel.h"
#include "input/options_form.h"

namespace batchfetch::ui {

BatchStarter::BatchStarter(const TabParts &parts, const FetchPool &pool, std::function<bool()> mayDiscardRun,
                           QObject *parent)
    : QObject(parent), m_parts(parts), m_pool(pool), m_mayDiscardRun(std::move(mayDiscardRun))
{
}

BatchStarter::~BatchStarter()
{
    cancelSitemaps();
    m_sitemapThread.waitForDone();
}

void BatchStarter::start(Command command)
{
    m_parts.list.followFiles();
    m_parts.list.whenRead([this, command] { startParsed(command); });
}

void BatchStarter::fetchAgain(const QList<qsizetype> &rows)
{
    // The run keeps its list, but the tab then says that the file has changed.
    m_parts.list.followFiles();
    if (const auto settings = validSettings())
        m_parts.runs.fetchAgain(rows, *settings);
}

void BatchStarter::askBrowser(QList<qsizetype> rows)
{
    const RunRows &run = m_parts.runs.lastRun().rows();
    rows.removeIf([&](qsizetype index) {
        const RowDigest *row = run.lastDigest(index);
        return !row || !browserMayDiffer(row->group);
    });
    if (rows.isEmpty()) {
        Q_EMIT refused(tr("A browser could not settle any of these rows."));
    } else if (const auto settings = validSettings({{QStringLiteral("browser"), {}}})) {
        m_parts.runs.fetchAgain(rows, *settings);
    }
}

std::optional<RunSettings> BatchStarter::validSettings(const Settings &added)
{
    OptionsForm &options = m_parts.options;
    options.checkAgain();
    options.focusProblem();
    auto settings = options.problem().isEmpty()
                        ? RunSettings::from(overlay(options.settings(), added), Naming::Labels)
                        : Problem{options.problem()};
    if (settings) {
        settings->addCookies(options.login().cookies());
        return *settings;
    }
    Q_EMIT refused(settings.problem().message);
    return std::nullopt;
}

void BatchStarter::startParsed(Command command)
{
    // This is a copy, because asking the user runs the event loop.
    const ParsedList parsed = m_parts.list.parsedList();
    if (parsed.list->rows.isEmpty()) {
        Q_EMIT listRefused();
        const QString problem =
            m_parts.list.needsEncoding() ? tr("Choose the file's encoding first.") : parsed.problem;
        Q_EMIT refused(problem.isEmpty()
                           ? tr("There are no URLs yet. Paste some into the box, or open a file.")
                           : problem);
        return;
    }
    if (command == Command::Fetch && parsed.hasPaths && parsed.list->counts.hosts == 0) {
        Q_EMIT listRefused();
        Q_EMIT refused(tr("These rows are only paths. Type their site under “Base URL”."));
        return;
    }
    const auto settings = validSettings();
    if (!settings || isBusy())
        return;
    m_parts.inputTracker.noteFetch();
    const bool readsSitemaps = m_parts.list.choices().readsSitemaps;
    if (command == Command::Fetch && (!m_mayDiscardRun() || isBusy()))
        return;
    if (!readsSitemaps)
        return startList(parsed.list, *settings, command);
    m_parts.runs.dropPendingReads();
    Q_EMIT begun();
    startFromSitemaps(*parsed.list, *settings, command);
}

void BatchStarter::startFromSitemaps(const UrlList &addresses, const RunSettings &settings, Command command)
{
    Q_ASSERT(!m_sitemapProgress);
    m_stop = {};
    m_sitemapProgress.emplace();
    const auto report = [this](const SitemapProgress &progress) {
        QMetaObject::invokeMethod(this, [this, progress] {
            if (m_sitemapProgress)
                m_sitemapProgress = progress;
            Q_EMIT sitemapProgressChanged();
        });
    };
    const SitemapRequest request{addresses.urls(), settings.optionsForSitemaps(addresses.urls()),
                                 addresses.baseUrl, m_stop.get_token(), report};
    const auto read = [&pool = m_pool, request, readsLinks = addresses.linkRules.readsListedPages] {
        auto list = readSitemaps(request, pool);
        if (list)
            list->linkRules = {readsLinks};
        if (list && list->rows.isEmpty())
            list = Problem{tr("The sitemap lists no URLs.")};
        return list ? Fallible(SharedList(std::make_shared<RunList>(std::move(*list)))) : list.problem();
    };
    const auto done = [this, settings, command](const Fallible<SharedList> &list) {
        m_sitemapProgress.reset();
        if (!m_stop.stop_requested() && list) {
            if (!m_parts.inputTracker.isEditedSinceFetch())
                m_parts.list.showNotices((*list)->notices + QStringList{settings.noticeOfSecrets(**list)});
            startList(*list, settings, command);
        } else if (!m_stop.stop_requested()) {
            Q_EMIT refused(list.problem().message);
        }
        Q_EMIT sitemapProgressChanged();
    };
    runInBackground(this, read, done, m_sitemapThread);
    Q_EMIT sitemapProgressChanged();
}

void BatchStarter::startList(const SharedList &list, const RunSettings &settings, Command command)
{
    if (command == Command::Fetch)
        return m_parts.runs.fetch(list, settings);
    Q_EMIT begun();
    m_parts.runs.preview(list, settings);
}

} // namespace batchfetch::ui
