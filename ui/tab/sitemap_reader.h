#pragma once

#include "lists/web/sitemaps.h"
#include "runs/settings/settings.h"

#include <batchfetch/batch_fetcher.h>

#include <QThreadPool>

namespace batchfetch::ui {

/// Reads a tab's sitemaps in the background, before their pages are fetched.
class SitemapReader : public QObject {
    Q_OBJECT

public:
    /// With what is left of the batch's time.
    using Then = std::function<void(const std::shared_ptr<const RunList> &)>;

    /// `pool` must outlive it.
    SitemapReader(const FetchPool &pool, QObject *parent);
    ~SitemapReader() override;

    /// Of each row of `addresses`. After a failure or a cancel, `then` is not called.
    void read(const UrlList &addresses, const RunSettings &settings, const Then &then);
    void cancel() { m_stop.request_stop(); }

    [[nodiscard]] bool isReading() const { return m_progress.has_value(); }
    [[nodiscard]] SitemapProgress progress() const { return m_progress.value_or(SitemapProgress()); }

Q_SIGNALS:
    /// isReading() or progress() has changed.
    void changed();
    void failed(const QString &message);

private:
    const FetchPool &m_pool;
    std::stop_source m_stop;
    std::optional<SitemapProgress> m_progress;
    /// Its own, since it waits for servers.
    QThreadPool m_thread;
};

} // namespace batchfetch::ui
