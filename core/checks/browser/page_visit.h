#pragma once

#include "checks/browser/page_load.h"
#include "checks/browser/settling.h"
#include "checks/browser/tab.h"
#include "fetch/visitor.h"

namespace batchfetch {

/// One visit in one tab. It loads the page, waits until that has settled, and passes what it shows to the
/// batch's inspector. Like a Transfer, it is bounded by the timeout of an attempt.
class PageVisit : public QObject {
public:
    /// `browser` must be ready, and must outlive it. Pictures are saved in `pictureFolder` unless that is
    /// empty. `done` is called at most once, never from the constructor, and must not delete the visit at
    /// once.
    PageVisit(Browser &browser, const Visit &visit, const Transfer::Shared &shared, QString pictureFolder,
              const Visitor::Callbacks &callbacks);

    /// Whether the page has been read, so that the browser is no longer needed.
    [[nodiscard]] bool hasLeftBrowser() const { return !m_tab; }

private:
    using Time = PageLoad::Time;
    using Then = std::function<void(const QJsonValue &)>;

    [[nodiscard]] Time now() const { return Time(m_clock.elapsed()); }
    [[nodiscard]] const PageLoad::Document &document() const { return m_load->document(); }
    void load();
    void onEvent(const QString &method, const QJsonObject &parameters);
    void onNetError();
    void applyRedirectLimit(const QJsonObject &request);
    void onTimeout();

    void glance();
    void onGlance(const Glance &glance);
    /// Calls `then` with the result, unless the tab has moved on to another document.
    void evaluate(const QString &script, bool isIsolated, const Then &then);
    void read();
    /// `body` is unset if the browser has none to show.
    void takePictures(const std::optional<QByteArray> &body, bool isTruncated);
    void savePicture(const QByteArray &png);

    void endWithFault(CauseId fault, const QString &message);
    void endWith(const Ending &ending);
    void endWithResponse(const std::optional<QByteArray> &body, bool isTruncated = false);
    void leaveBrowser();

    const Transfer::Shared m_shared;
    const FetchOptions &m_options;
    const WebUrl m_url;
    const QString m_fragment;
    const QString m_pictureFolder;
    std::function<void(VisitResult)> m_done;
    VisitResult m_result;
    std::unique_ptr<Tab> m_tab;
    std::optional<PageLoad> m_load;
    QElapsedTimer m_clock;
    SingleShotTimer m_deadline{[this] { onTimeout(); }, {}, Qt::PreciseTimer};
    QTimer m_glanceTimer;
    /// The document for which a script is running, and the one that has the isolated world.
    QString m_askedDocument;
    std::pair<QString, int> m_world;
    std::optional<Glance> m_lastGlance;
    /// The document has settled, so that later events no longer count.
    bool m_isRead = false;
    BodyFeed m_pages;
    BodyFeed m_disk;
};

} // namespace batchfetch
