#include "base/url/host_index.h"

#include "base/url/host.h"
#include "base/url/web_url.h"

#include <QHash>

#include <algorithm>

namespace batchfetch {
namespace {

int addHost(HostIndex &index, bool isName)
{
    index.rowsOfHost.push_back(0);
    index.isName.push_back(isName);
    return static_cast<int>(index.isName.size()) - 1;
}

void placeRow(HostIndex &index, qsizetype row, int host)
{
    index.hostOfRow[row] = host;
    ++index.rowsOfHost[host];
}

} // namespace

HostIndex::HostIndex(const UrlSource &urls, const std::vector<bool> &wanted) : hostOfRow(urls.size(), none)
{
    QHash<QString, int> numbers;
    for (qsizetype row = 0; row < urls.size(); ++row) {
        const QString host = wanted.empty() || wanted[row] ? hostOf(urls.at(row)) : QString();
        if (host.isEmpty())
            continue;
        auto number = numbers.find(host);
        if (number == numbers.end())
            number = numbers.insert(host, addHost(*this, !isIpAddress(host)));
        placeRow(*this, row, *number);
    }
}

HostIndex HostIndex::among(const std::vector<bool> &wanted) const
{
    HostIndex some;
    some.hostOfRow.assign(hostOfRow.size(), none);
    std::vector<int> numbers(rowsOfHost.size(), none);
    for (qsizetype row = 0; row < std::ssize(hostOfRow); ++row) {
        const int host = hostOfRow[row];
        if (host == none || !wanted[row])
            continue;
        if (numbers[host] == none)
            numbers[host] = addHost(some, isName[host]);
        placeRow(some, row, numbers[host]);
    }
    return some;
}

int HostIndex::names() const
{
    return static_cast<int>(std::ranges::count(isName, true));
}

} // namespace batchfetch
