#pragma once

#include <batchfetch/fetch_result.h>

#include <QHash>
#include <QJsonObject>

namespace batchfetch {

/// Follows a tab's events, and says which document it has reached, by which hops, and whether the network has
/// gone quiet. It has no I/O and no clock.
class PageLoad {
public:
    using Time = std::chrono::milliseconds;

    struct Document {
        /// It has the final URL, the status, the headers and the redirects. A hop by a script or a refresh
        /// has the status of the page that made it.
        FetchResult facts{};
        /// Chromium's name for the failure, such as "ERR_CERT_DATE_INVALID".
        QString error{};
        /// How often scripts have left or reloaded a page.
        int scriptHops = 0;
        std::optional<Time> parsedAt{};
        QString request{};
        bool isShown = false;
    };

    explicit PageLoad(QString mainFrame) : m_frame(std::move(mainFrame)) {}

    void take(const QString &method, const QJsonObject &event, Time now);

    [[nodiscard]] const Document &document() const { return m_document; }
    /// Whether the document is parsed, no navigation is due, and its requests have paused for a moment.
    /// Streams, long polls and repeated requests do not count.
    [[nodiscard]] bool isQuiet(Time now) const;
    /// Whether the page still waits for any request, however old.
    [[nodiscard]] bool awaitsData() const { return !m_openRequests.isEmpty(); }

private:
    void onDocumentRequest(const QJsonObject &event);
    void onNavigationScheduled(const QJsonObject &event, Time now);
    void onOtherRequest(const QJsonObject &event, Time now);
    void onRequestEnded(const QJsonObject &event, Time now);
    void onHistoryChanged(const QString &url);
    void noteResponse(const QJsonValue &response);
    void addHop();

    QString m_frame;
    Document m_document;
    /// The document that the tab shows while another is being requested.
    std::optional<Document> m_shown;
    /// When each request started.
    QHash<QString, Time> m_openRequests;
    QHash<QString, int> m_requestsByPath;
    Time m_busyUntil{0};
    Time m_navigationDue{0};
};

} // namespace batchfetch
