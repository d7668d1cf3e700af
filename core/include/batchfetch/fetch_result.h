#pragma once

#include <batchfetch/fetch_options.h>

#include <QDateTime>
#include <QMetaType>

#include <chrono>
#include <optional>

namespace batchfetch {

/// How a row ended. These are facts; judge() says what they mean.
enum class Outcome {
    Response,     ///< A complete HTTP response, whatever its status.
    Timeout,      ///< The attempt's deadline or the stall timeout.
    BatchTimeout, ///< Running or waiting when the batch's deadline came.
    Cancelled,    ///< Running or waiting at a cancel or an interruption, or deliberately not sent.
    InvalidUrl,   ///< Not an http or https URL. Nothing was sent.
    Dns,          ///< The name could not be resolved.
    Connection,   ///< Refused, reset, or closed without an HTTP answer.
    Tls,          ///< The handshake or the certificate failed.
    Proxy,        ///< The proxy could not be reached or used.
    Protocol,     ///< An HTTP answer that Qt could not read to a final response.
    Redirect,     ///< A loop, too many hops, or a Location that cannot or may not be followed.
    Incomplete,   ///< The body was cut short or would not decode.
};

/// The name in reports, such as "batch-timeout".
QString outcomeName(Outcome outcome);

/// Why a row does not pass, in more detail than its Outcome. Later releases may add values.
enum class Cause {
    None,
    Status,            ///< The status says it.
    RateLimited,       ///< 429.
    Challenge,         ///< A bot check that names itself in a header.
    InvalidUrl,        ///< Not an http or https URL.
    NoSuchName,        ///< The name does not exist.
    DnsFailure,        ///< The resolver failed or was silent.
    Refused,           ///< Nothing listens.
    Reset,             ///< The connection ended without an answer.
    Timeout,           ///< The attempt's deadline or the stall timeout.
    Offline,           ///< This computer has no route to the host.
    Local,             ///< This computer is out of descriptors, threads or memory.
    Proxy,             ///< The proxy could not be reached, or would not open a tunnel.
    Certificate,       ///< The server's certificate is bad.
    ClientCertificate, ///< The server wants one from us.
    Handshake,         ///< TLS failed for another reason.
    Unreadable,        ///< A limit of Qt's, which a browser may not have.
    Loop,              ///< The redirects go round.
    TooManyRedirects,  ///< More than FetchOptions::maxRedirects.
    BadLocation,       ///< A redirect to what is not an http or https URL.
    CutBody,           ///< The body ended early.
    CorruptBody,       ///< The body would not decode.
    Stopped,           ///< By a cancel or the batch's deadline.
    Unmapped,          ///< Not sent, because it would have bypassed the host's mapping.
    PrivateAddress,    ///< Not sent, because a public server led to a private address.
    IncompleteChain,   ///< The server omits an intermediate certificate that a browser can download.
    ToApp,             ///< A redirect to an application's own scheme.
};

/// The code in reports, such as "no-such-name". Empty for Cause::None.
QString causeName(Cause cause);

/// A redirect that was followed. `url` is the one that answered with it.
struct Redirect {
    QString url;
    int status = 0;

    friend bool operator==(const Redirect &, const Redirect &) = default;
};

/// One row of a batch. A plain value, safe to keep and to pass between threads.
struct FetchResult {
    /// Position in the list, from 0. Reports count from 1.
    qsizetype index = 0;
    /// As given, trimmed, with *** for a password.
    QString url;
    Outcome outcome = Outcome::Cancelled;
    /// What went wrong in the transfer, and any repair made to the URL.
    QString message;

    /// Of the last response received, also when the transfer then failed.
    std::optional<int> status;
    std::optional<int> firstStatus;
    /// The last URL requested, as sent. Empty if none was.
    QString finalUrl;
    QList<Redirect> redirects;
    /// Of the last response, with names in lower case.
    QList<Header> headers;

    /// Decoded, up to FetchOptions::keptBodyBytes.
    QByteArray body;
    /// Decoded body bytes read.
    qint64 bytes = 0;
    /// The body was longer than FetchOptions::maxBytes.
    bool truncated = false;
    /// The body could not be written to FetchOptions::bodyDirectory. `message` says why.
    bool saveFailed = false;
    /// Where the body was saved. Only a whole response leaves a file.
    QString bodyFile;

    /// 0 if never started, and the two times below then mean nothing.
    int attempts = 0;
    /// From the batch's start to the start of the last attempt.
    std::chrono::milliseconds startedAt{0};
    /// Length of the last attempt.
    std::chrono::milliseconds duration{0};

    Cause cause = Cause::None;

    // Of the last hop, and empty where they do not apply.
    /// The IP address that answered. Empty behind a proxy.
    QString address{};
    /// How long the name's lookup took, which may have been ahead of the row.
    std::optional<std::chrono::milliseconds> dnsTime{};
    /// Connecting, with TLS. 0 on a connection that was reused.
    std::optional<std::chrono::milliseconds> connectTime{};
    /// From the request being sent to the response's headers.
    std::optional<std::chrono::milliseconds> firstByteTime{};
    /// Of the server's certificate, also when it was refused.
    QDateTime certificateExpiry{};
    /// The issuer's organisation, else its common name.
    QString certificateIssuer{};
    /// The request went as plain http to an HTTP proxy, which may have made up the response.
    bool viaHttpProxy = false;

    /// From the last redirect that named one, with its "#". A browser shows it in place of the URL's own.
    QString fragment{};

    /// The first header of that name, in any case, or an empty array.
    [[nodiscard]] QByteArray header(QByteArrayView name) const;
};

} // namespace batchfetch

Q_DECLARE_METATYPE(batchfetch::FetchResult)
