#pragma once

#include "base/url/web_url.h"

#include <batchfetch/problem.h>

#include <QHostAddress>
#include <QStringList>

namespace batchfetch {

struct Destination {
    /// The name that has to be looked up. It is empty if the addresses are known.
    QString name{};
    QList<QHostAddress> addresses{};
    quint16 port = 0;
};

/// One --resolve or --connect-to. A Problem's message is meant to follow the option's name.
struct Mapping {
    static Fallible<Mapping> parseResolve(const QString &text);
    static Fallible<Mapping> parseConnectTo(const QString &text);

    QString text;
    /// An empty host matches any host, and port 0 matches any port.
    QString host{};
    quint16 port = 0;
    /// An empty name or port 0 leaves that part of the destination unchanged.
    Destination target{};
};

/// Turns HOST=ADDRESS into the --connect-to entries for the host and its twin with or without "www.". A
/// Problem's message is meant to follow the option's name.
Fallible<QStringList> stagingMappings(const QString &text);

/// Redirects connections by curl's rules: the first matching --connect-to applies, and then a --resolve for
/// the resulting host and port.
class Mappings {
public:
    /// Malformed entries are ignored.
    Mappings(const QStringList &resolve, const QStringList &connectTo);

    /// Returns nothing if no mapping applies.
    std::optional<Destination> apply(const WebUrl &url);
    /// Suggests a mapping for an unmapped URL whose host is mapped on another port, or is mapped with or
    /// without "www.". It returns an empty string for any other URL.
    [[nodiscard]] QString missingFor(const WebUrl &url) const;
    /// The entries that apply() has never used, as they were given. A pair with and without "www." is
    /// spelled as for stagingMappings(), which has most likely made it.
    [[nodiscard]] QStringList unused() const;

private:
    void noteUse(const Mapping &diversion);

    QList<Mapping> m_resolve; // in order of precedence
    QList<Mapping> m_connectTo;
    QStringList m_unused;
};

/// `host` is a name or an IP address, in the form of WebUrl::host.
Destination destinationOf(const QString &host, int port);

} // namespace batchfetch
