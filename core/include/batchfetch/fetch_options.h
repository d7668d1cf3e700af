#pragma once

#include <QByteArray>
#include <QList>
#include <QNetworkCookie>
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

/// How to fetch a batch. It is a plain value, and starting a batch copies it.
struct FetchOptions { // NOLINT(clang-analyzer-optin.performance.Padding): initialisers depend on the order
    Limits limits;

    /// The maximum number of requests in flight, from 1 to limits.maxConcurrency.
    int concurrency = 16;
    /// The maximum number of requests in flight for rows with the same host name. 0 means no limit.
    int perHost = 0;
    /// The minimum time between two starts for the same host.
    std::chrono::milliseconds hostDelay{0};

    /// The time limit of one attempt, from leaving the queue to the last byte after all redirects. It must be
    /// above 0.
    std::chrono::milliseconds timeout{30'000};
    /// The time limit for the first body byte, and between body bytes. With 0, only `timeout` applies.
    std::chrono::milliseconds stallTimeout{0};
    /// The time limit of the entire batch. 0 means no limit.
    std::chrono::milliseconds batchTimeout{300'000};

    /// How often a row is retried after a timeout, a resolver failure, a lost connection, a damaged body, or
    /// the status 408, 429, 500, 502 to 504 or 520 to 530.
    int retries = 0;
    /// With 0, no redirect is followed and the 3xx is the response.
    int maxRedirects = 20;
    /// Sends HEAD requests, and confirms a status of 400 or more with GET.
    bool head = false;

    /// Reading stops after this many decoded body bytes. 0 means no limit.
    qint64 maxBytes = qint64{10} * 1024 * 1024;
    /// How much of each body FetchResult::body holds.
    qint64 keptBodyBytes = std::numeric_limits<qint64>::max();
    /// If this is set, each body is streamed to a file in this folder, which is created if it is missing. A
    /// body that exceeds the default of `maxBytes` is not saved, so raise that for larger bodies.
    QString bodyDirectory;
    /// Whether BatchFetcher::results() collects the rows. Turn it off to stream a large batch.
    bool keepResults = true;

    /// If this is empty, BatchFetch/VERSION is sent.
    QByteArray userAgent;
    /// These headers are sent to a row's own origin, and never to another origin that it redirects to.
    QList<Header> headers;
    /// The "name:password" for Basic authentication. It is sent only where `headers` are.
    QString credentials;
    /// If this is set, only rows with these hosts get `headers` and `credentials`; "*" means every host. It
    /// is required if a list with several hosts has credentials, or any header except a harmless one such as
    /// Accept-Language.
    QStringList authHosts;

    /// The proxy for every host. The default is the application's proxy or proxy factory.
    QNetworkProxy proxy;
    /// Replaces that default with http_proxy, https_proxy and no_proxy, or else with the settings of
    /// Windows or macOS. None of them applies to loopback. They are also used whenever Qt's system proxy
    /// configuration is turned on.
    bool proxyFromEnvironment = false;
    /// These are trusted in addition to the system's roots and those in the file that SSL_CERT_FILE names.
    QList<QSslCertificate> caCertificates;
    /// Accepts any certificate.
    bool insecure = false;

    /// Takes more time to get a definite result: it slows down for a host with a rate limit, waits for the
    /// end of a network outage, and retries a transient failure once. It works without `retries`.
    bool patient = false;
    /// Entries like curl's --resolve, "HOST:PORT:ADDRESS[,ADDRESS]...". They apply to every hop and bypass
    /// any proxy.
    QStringList resolve{};
    /// Entries like curl's --connect-to, "HOST:PORT:OTHER_HOST:OTHER_PORT". They apply as `resolve` does.
    QStringList connectTo{};
    /// Lets a server at a public address redirect to a private one, such as 127.0.0.1 or 10.0.0.1.
    bool allowPrivate = false;
    /// Each row starts with its own copy of these. A cookie needs a domain and a path, and goes only where
    /// they match. A domain that starts with a dot includes its subdomains.
    QList<QNetworkCookie> cookies{};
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
