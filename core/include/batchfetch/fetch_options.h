#pragma once

#include <QByteArray>
#include <QList>
#include <QNetworkProxy>
#include <QSslCertificate>
#include <QStringList>

#include <chrono>
#include <limits>

namespace batchfetch {

struct Header {
    QByteArray name;
    QByteArray value;

    friend bool operator==(const Header &, const Header &) = default;
};

/// What one caller may ask for. The defaults are low so that no caller can swamp a service.
struct Limits {
    qsizetype maxUrls = 100;
    int maxConcurrency = 16;
};

/// How to fetch a batch. A plain value: starting a batch takes a copy.
struct FetchOptions { // NOLINT(clang-analyzer-optin.performance.Padding): initialisers depend on the order
    Limits limits;

    /// Requests in flight, from 1 to limits.maxConcurrency.
    int concurrency = 16;
    /// Requests in flight for rows with one host name. 0 is no limit.
    int perHost = 0;
    /// Least gap between two starts for one host.
    std::chrono::milliseconds hostDelay{0};

    /// One attempt, from leaving the queue, through all redirects, to the last byte. Above 0.
    std::chrono::milliseconds timeout{30'000};
    /// Time to the first body byte, and between body bytes. 0 leaves it to `timeout`.
    std::chrono::milliseconds stallTimeout{0};
    /// The whole batch. 0 is none.
    std::chrono::milliseconds batchTimeout{300'000};

    /// Further attempts after a timeout, a failing resolver, a lost connection, a damaged body, 408, 429, 500
    /// and 502 to 504.
    int retries = 0;
    /// 0 follows none: the 3xx is then the response.
    int maxRedirects = 20;
    /// Asks with HEAD, and confirms a status of 400 or more with GET.
    bool head = false;

    /// Reading stops after this many decoded body bytes. 0 is no cap.
    qint64 maxBytes = qint64{10} * 1024 * 1024;
    /// How much of each body FetchResult::body holds.
    qint64 keptBodyBytes = std::numeric_limits<qint64>::max();
    /// If set, each body is streamed to a file in this folder, which is created when missing. A body that
    /// exceeds the default of `maxBytes` leaves no file, so set that too for larger ones.
    QString bodyDirectory;
    /// Whether BatchFetcher::results() collects the rows. Turn it off to stream a large batch.
    bool keepResults = true;

    /// Empty sends BatchFetch/VERSION.
    QByteArray userAgent;
    /// Sent to a row's own origin, never to one that it is redirected to.
    QList<Header> headers;
    /// "name:password" for Basic authentication, sent as `headers` are.
    QString credentials;
    /// If set, only rows of these hosts get `headers` and `credentials`; "*" is every host. Required when a
    /// list with several hosts would get credentials, or any header but a harmless one such as
    /// Accept-Language.
    QStringList authHosts;

    /// For every host. The default is the application's proxy or proxy factory.
    QNetworkProxy proxy;
    /// Replaces that default with http_proxy, https_proxy and no_proxy, which never apply to loopback. They
    /// also stand in for Qt's system proxy configuration while that is on.
    bool proxyFromEnvironment = false;
    /// Trusted as well as the system's roots and those in the file that SSL_CERT_FILE names.
    QList<QSslCertificate> caCertificates;
    /// Accepts any certificate.
    bool insecure = false;

    /// Spends time to turn an unsure row into an answer: slows down for a host that limits its rate, waits
    /// out an outage, and gives a passing fault one more attempt. It needs no `retries`.
    bool patient = false;
    /// "HOST:PORT:ADDRESS[,ADDRESS]...", as curl's --resolve. For every hop, and round any proxy.
    QStringList resolve{};
    /// "HOST:PORT:OTHER_HOST:OTHER_PORT", as curl's --connect-to. For every hop, and round any proxy.
    QStringList connectTo{};
    /// Lets a server at a public address redirect to a private one, such as 127.0.0.1 or 10.0.0.1.
    bool allowPrivate = false;
};

/// Why a batch was not started. Nothing has been sent.
struct Refusal {
    enum class Reason {
        UrlCount,
        Concurrency,
        InvalidOption,
        CredentialsNeedHost,
        BodyDirectory,
        AlreadyRunning,
        NoApplication,
    };

    Reason reason;
    QString message;
};

} // namespace batchfetch
