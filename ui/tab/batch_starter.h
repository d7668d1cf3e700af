#pragma once

#include "lists/web/sitemaps.h"
#include "tab/command_bars.h"
#include "tab/input_tracker.h"

#include <QThreadPool>

namespace batchfetch::ui {

/// Starts a fetch or a preview. It first validates the list and the options, and reads any sitemaps in the
/// background.
class BatchStarter : public QObject {
    Q_OBJECT

public:
    /// `pool` must outlive it. `mayDiscardRun` may ask the user.
    BatchStarter(const TabParts &parts, const FetchPool &pool, std::function<bool()> mayDiscardRun,
                 QObject *parent);
    ~BatchStarter() override;

    [[nodiscard]] bool isBusy() const { return m_parts.runs.isBusy() || m_sitemapProgress; }
    /// Returns nothing unless sitemaps are being read.
    [[nodiscard]] std::optional<SitemapProgress> sitemapProgress() const { return m_sitemapProgress; }
    void cancelSitemaps() { m_stop.request_stop(); }
    /// `command` must be Command::Fetch or Command::Preview.
    void start(Command command);
    /// `rows` must be in ascending order.
    void fetchAgain(const QList<qsizetype> &rows);
    /// Fetches again, and loads in a browser, those of `rows` that one could settle.
    void askBrowser(QList<qsizetype> rows);
    /// If an option is invalid, this focuses its field, emits refused() and returns nothing.
    std::optional<RunSettings> validSettings(const Settings &added = {});

Q_SIGNALS:
    void refused(const QString &message);
    /// Emitted before refused() if the list is the reason.
    void listRefused();
    /// Emitted when a preview or the reading of sitemaps begins. For a batch, see TabRuns::started().
    void begun();
    void sitemapProgressChanged();

private:
    using SharedList = std::shared_ptr<const RunList>;

    void startParsed(Command command);
    void startFromSitemaps(const UrlList &addresses, const RunSettings &settings, Command command);
    void startList(const SharedList &list, const RunSettings &settings, Command command);

    TabParts m_parts;
    const FetchPool &m_pool;
    std::function<bool()> m_mayDiscardRun;
    std::stop_source m_stop;
    std::optional<SitemapProgress> m_sitemapProgress;
    /// Reading sitemaps waits for servers, and so must not occupy a thread of the shared background pool.
    QThreadPool m_sitemapThread;
};

} // namespace batchfetch::ui
