#pragma once

#include "base/url/web_url.h"

#include <batchfetch/problem.h>

#include <QHostAddress>
#include <QStringList>

namespace batchfetch {

/// Where a connection goes.
struct Destination {
    /// Still to be looked up. Empty where the addresses are known.
    QString name{};
    QList<QHostAddress> addresses{};
    quint16 port = 0;
};

/// One --resolve or --connect-to. A Problem here is the end of a sentence that begins with the option's name.
struct Mapping {
    static Fallible<Mapping> parseResolve(const QString &text);
    static Fallible<Mapping> parseConnectTo(const QString &text);

    QString text;
    /// Empty, or 0, matches any.
    QString host{};
    quint16 port = 0;
    /// What is empty, or 0, stays as it was.
    Destination target{};
};

/// Sends connections elsewhere than a URL says, by curl's rules: the first --connect-to that matches applies,
/// and then a --resolve for where that leads.
class Mappings {
public:
    /// Texts that are not well formed are left out.
    Mappings(const QStringList &resolve, const QStringList &connectTo);

    /// Nothing if no mapping applies.
    std::optional<Destination> apply(const WebUrl &url);
    /// For a URL to which none applies: the mapping that it lacks, if its host is mapped on another port, or
    /// its twin with or without "www." is mapped. Otherwise empty.
    [[nodiscard]] QString missingFor(const WebUrl &url) const;
    /// Those that apply() has never used, as they were given.
    [[nodiscard]] const QStringList &unused() const { return m_unused; }

private:
    QList<Mapping> m_resolve; // the one that wins first
    QList<Mapping> m_connectTo;
    QStringList m_unused;
};

/// For a name or an address, as WebUrl has it.
Destination destinationOf(const QString &host, int port);

} // namespace batchfetch
