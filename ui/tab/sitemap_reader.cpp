#include "tab/sitemap_reader.h"

#include "common/background.h"

namespace batchfetch::ui {

SitemapReader::SitemapReader(const FetchPool &pool, QObject *parent) : QObject(parent), m_pool(pool) {}

SitemapReader::~SitemapReader()
{
    cancel();
    m_thread.waitForDone();
}

void SitemapReader::read(const UrlList &addresses, const RunSettings &settings, const Then &then)
{
    Q_ASSERT(!isReading());
    m_stop = {};
    m_progress.emplace();
    const auto report = [this](const SitemapProgress &progress) {
        QMetaObject::invokeMethod(this, [this, progress] {
            if (isReading())
                m_progress = progress;
            Q_EMIT changed();
        });
    };
    using SharedList = std::shared_ptr<const RunList>;
    runInBackground(
        this,
        [&pool = m_pool,
         request = SitemapRequest{addresses.urls(), settings.optionsForSitemaps(addresses.urls()),
                                  addresses.baseUrl, m_stop.get_token(), report}] {
            auto read = readSitemaps(request, pool);
            if (read && read->rows.isEmpty())
                read = Problem{tr("The sitemap lists no URLs.")};
            return read ? Fallible(SharedList(std::make_shared<RunList>(std::move(*read)))) : read.problem();
        },
        [this, then](const Fallible<SharedList> &read) {
            m_progress.reset();
            if (!m_stop.stop_requested() && read)
                then(*read);
            else if (!m_stop.stop_requested())
                Q_EMIT failed(read.problem().message);
            Q_EMIT changed();
        },
        m_thread);
    Q_EMIT changed();
}

} // namespace batchfetch::ui
