#pragma once

#include <batchfetch/fetch_options.h>

#include <QDateTime>
#include <QMetaType>

#include <chrono>
#include <optional>

namespace batchfetch {

/// How a row ended. An outcome is a fact, and judge() decides what it means.
enum class Outcome {
    Response,     ///< A complete HTTP response, whatever its status.
    Timeout,      ///< The attempt's timeout or the stall timeout expired.
    BatchTimeout, ///< The row was running or waiting when the batch timed out.
    Cancelled,    ///< The batch was cancelled or interrupted first, or the row was deliberately not sent.
    InvalidUrl,   ///< Not an http or https URL. Nothing was sent.
    Dns,          ///< The name could not be resolved.
    Connection,   ///< The connection was refused, reset, or closed without an HTTP response.
    Tls,          ///< The handshake or the certificate failed.
    Proxy,        ///< The proxy could not be reached or used.
    Protocol,     ///< The server answered, but Qt could not read a final response.
    Redirect,   ///< The redirects loop, are too many, or have a Location that cannot or may not be followed.
    Incomplete, ///< The body was cut short or could not be decompressed.
};

/// The name in reports, such as "batch-timeout".
QString outcomeName(Outcome outcome);

/// Why a row does not pass, in more detail than its Outcome. Later releases may add values.
enum class Cause {
    None,
    Status,            ///< The HTTP status is the reason.
    RateLimited,       ///< The status is 429.
    Challenge,         ///< A header identifies the response as a bot check.
    InvalidUrl,        ///< Not an http or https URL.
    NoSuchName,        ///< The name does not exist.
    DnsFailure,        ///< The resolver failed or timed out.
    Refused,           ///< Nothing is listening on the port.
    Reset,             ///< The connection ended without an answer.
    Timeout,           ///< The attempt's timeout or the stall timeout expired.
    Offline,           ///< This computer has no route to the host.
    Local,             ///< This computer is out of descriptors, threads or memory.
    Proxy,             ///< The proxy could not be reached, or would not open a tunnel.
    Certificate,       ///< The server's certificate is bad.
    ClientCertificate, ///< The server requires a client certificate.
    Handshake,         ///< TLS failed for another reason.
    Unreadable,        ///< Qt has a limitation here that a browser may not have.
    Loop,              ///< The redirects form a loop.
    TooManyRedirects,  ///< There are more redirects than FetchOptions::maxRedirects.
    BadLocation,       ///< A redirect's target is not an http or https URL.
    CutBody,           ///< The body ended early.
    CorruptBody,       ///< The body could not be decompressed.
    Stopped,           ///< The batch was cancelled or timed out.
    Unmapped,          ///< Not sent, because it would have bypassed the host's mapping.
    PrivateAddress,    ///< Not sent, because a public server led to a private address.
    IncompleteChain,   ///< The server omits an intermediate certificate that a browser can download.
    ToApp,             ///< A redirect leads to an application's own scheme.
};

/// The code in reports, such as "no-such-name". Empty for Cause::None.
QString causeName(Cause cause);

/// A redirect that was followed. `url` is the one that answered with it.
struct Redirect {
    QString url;
    int status = 0;

    friend bool operator==(const Redirect &, const Redirect &) = default;
};

/// The result of one row of a batch. It is a plain value, safe to keep and to pass between threads.
struct FetchResult {
    /// The row's position in the list, counted from 0. Reports count from 1.
    qsizetype index = 0;
    /// The URL as it was given, trimmed, and with *** in place of a password.
    QString url;
    Outcome outcome = Outcome::Cancelled;
    /// What went wrong in the transfer, and any repair made to the URL.
    QString message;

    /// The status of the last response received, even if the transfer then failed.
    std::optional<int> status;
    std::optional<int> firstStatus;
    /// The last URL requested, as it was sent. It is empty if nothing was requested.
    QString finalUrl;
    QList<Redirect> redirects;
    /// The headers of the last response, with names in lower case.
    QList<Header> headers;

    /// The decoded body, up to FetchOptions::keptBodyBytes.
    QByteArray body;
    /// The number of decoded body bytes that were read.
    qint64 bytes = 0;
    /// The body was longer than FetchOptions::maxBytes.
    bool truncated = false;
    /// The body could not be written to FetchOptions::bodyDirectory. `message` says why.
    bool saveFailed = false;
    /// Where the body was saved. Only a complete response leaves a file.
    QString bodyFile;

    /// This is 0 if the row never started, and the two times below are then meaningless.
    int attempts = 0;
    /// The time from the batch's start to the start of the last attempt.
    std::chrono::milliseconds startedAt{0};
    /// The duration of the last attempt.
    std::chrono::milliseconds duration{0};

    Cause cause = Cause::None;

    // The following fields describe the last hop, and are empty where they do not apply.
    /// The IP address that answered. It is empty behind a proxy.
    QString address{};
    /// How long the DNS lookup took. It may have been made before the row started.
    std::optional<std::chrono::milliseconds> dnsTime{};
    /// The time to connect, including TLS. It is 0 if a connection was reused.
    std::optional<std::chrono::milliseconds> connectTime{};
    /// The time from sending the request to receiving the response's headers.
    std::optional<std::chrono::milliseconds> firstByteTime{};
    /// When the server's certificate expires. It is also set if the certificate was refused.
    QDateTime certificateExpiry{};
    /// The issuer's organisation, or its common name if it has none.
    QString certificateIssuer{};
    /// The request went as plain http to an HTTP proxy, which may have generated the response itself.
    bool viaHttpProxy = false;

    /// The fragment of the last redirect that had one, with its "#". In a browser it replaces the URL's own.
    QString fragment{};

    /// Returns the first header with that name, ignoring case, or an empty array.
    [[nodiscard]] QByteArray header(QByteArrayView name) const;
};

} // namespace batchfetch

Q_DECLARE_METATYPE(batchfetch::FetchResult)
