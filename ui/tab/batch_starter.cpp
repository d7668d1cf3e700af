#include "tab/batch_starter.h"

#include "input/list_panel.h"
#include "input/options_form.h"

namespace batchfetch::ui {

BatchStarter::BatchStarter(const TabParts &parts, SitemapReader &sitemaps,
                           std::function<bool()> mayDiscardRun, QObject *parent)
    : QObject(parent), m_parts(parts), m_sitemaps(sitemaps), m_mayDiscardRun(std::move(mayDiscardRun))
{
}

void BatchStarter::start(Command command)
{
    m_parts.list.whenRead([this, command] { startOnceRead(command); });
}

void BatchStarter::fetchAgain(const QList<qsizetype> &rows)
{
    if (const auto settings = goodSettings())
        m_parts.runs.fetchAgain(rows, *settings);
}

std::optional<RunSettings> BatchStarter::goodSettings()
{
    OptionsForm &options = m_parts.options;
    options.checkAgain();
    options.focusProblem();
    const auto settings = options.problem().isEmpty() ? RunSettings::from(options.settings(), Naming::Labels)
                                                      : Problem{options.problem()};
    if (settings)
        return *settings;
    Q_EMIT refused(settings.problem().message);
    return std::nullopt;
}

void BatchStarter::startOnceRead(Command command)
{
    // This is a copy, because asking the user runs the event loop.
    const ParsedList reading = m_parts.list.parsedList();
    if (reading.list->rows.isEmpty()) {
        Q_EMIT listIsAtFault();
        const QString problem =
            m_parts.list.needsEncoding() ? tr("Choose the file's encoding first.") : reading.problem;
        Q_EMIT refused(problem.isEmpty()
                           ? tr("There are no URLs yet. Paste some into the box, or open a file.")
                           : problem);
        return;
    }
    if (command == Command::Fetch && reading.hasPaths && reading.list->shape.hosts == 0) {
        Q_EMIT listIsAtFault();
        Q_EMIT refused(tr("These rows are only paths. Type their site under “Base URL”."));
        return;
    }
    const auto settings = goodSettings();
    if (!settings || isBusy())
        return;
    m_parts.inputTracker.noteFetch();
    const bool readsSitemaps = m_parts.list.choices().readsSitemaps;
    if (command == Command::Fetch && (!m_mayDiscardRun() || isBusy()))
        return;
    if (!readsSitemaps)
        return startOn(reading.list, *settings, command);
    m_parts.runs.dropPendingReads();
    Q_EMIT begun();
    m_sitemaps.read(*reading.list, *settings, [this, command, settings](const auto &list) {
        if (!m_parts.inputTracker.isEditedSinceFetch())
            m_parts.list.showNotices(list->notices + QStringList{settings->noticeOfSecrets(*list)});
        startOn(list, *settings, command);
    });
}

void BatchStarter::startOn(const std::shared_ptr<const RunList> &list, const RunSettings &settings,
                           Command command)
{
    if (command == Command::Fetch)
        return m_parts.runs.fetch(list, settings);
    Q_EMIT begun();
    m_parts.runs.preview(list, settings);
}

} // namespace batchfetch::ui
