#include "system/machine.h"

#include "system/network.h"

#include <QNetworkInterface>

#include <algorithm>
#include <mutex>

namespace batchfetch {
namespace {

/// Listing the links can take Windows tens of milliseconds, so no more than a tenth of the time is spent on
/// it.
QList<QNetworkInterface> recentLinks()
{
    using Clock = std::chrono::steady_clock;
    static std::mutex mutex;
    // It is never destroyed, because a lookup's thread may outlive main().
    static auto &links = *new QList<QNetworkInterface>;
    static Clock::time_point expiry;
    const std::lock_guard lock(mutex);
    if (const auto start = Clock::now(); start >= expiry) {
        links = QNetworkInterface::allInterfaces();
        expiry = start + std::min<Clock::duration>(10 * (Clock::now() - start), std::chrono::seconds(1));
    }
    return links;
}

/// A route stays in the table when its link goes down, for example when a cable is unplugged.
bool isLinkUp(const QHostAddress &from, const QHostAddress &to)
{
    const bool staysHere = to.isLoopback() || from == to;
    bool isKnown = false;
    const QList<QNetworkInterface> links = recentLinks();
    for (const QNetworkInterface &link : links) {
        const QList<QNetworkAddressEntry> entries = link.addressEntries();
        const bool carriesIt =
            staysHere ? link.flags().testFlag(QNetworkInterface::IsLoopBack)
                      : std::ranges::any_of(entries, [&](const auto &entry) { return entry.ip() == from; });
        if (carriesIt && link.flags().testFlag(QNetworkInterface::IsRunning))
            return true;
        isKnown = isKnown || carriesIt;
    }
    return !isKnown;
}

} // namespace

Lookup Machine::lookUp(const QString &name) const
{
    Lookup lookup = askResolver(name);
    // Some systems say that a name does not exist when they have nobody to ask.
    if (lookup.status != Lookup::Status::Failed && lookup.status != Lookup::Status::NoSuchName)
        return lookup;
    const auto servers = nameServers();
    if (servers &&
        std::ranges::none_of(*servers, [this](const auto &server) { return hasRoute(server, 53); }))
        lookup.status = Lookup::Status::Offline;
    return lookup;
}

bool Machine::hasRoute(const QHostAddress &address, quint16 port) const
{
    const auto source = sourceAddressFor(address, port);
    return source && (source->isNull() || isLinkUp(*source, address));
}

bool Machine::hasRoomForThread() const
{
    // Two are tried because the kernel may still count a thread for a moment after it has ended.
    return hasDescriptorsLeft() && threadsLeft(2) == 2;
}

} // namespace batchfetch
