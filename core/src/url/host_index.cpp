#include "url/host_index.h"

#include "url/host.h"
#include "url/web_url.h"

#include <QHash>

namespace batchfetch {

HostIndex::HostIndex(const QStringList &urls, const std::vector<bool> &wanted)
{
    QHash<QString, int> numbers;
    hostOfRow.reserve(urls.size());
    for (const QString &url : urls) {
        const QString host = wanted.empty() || wanted[hostOfRow.size()] ? hostOf(url) : QString();
        if (host.isEmpty()) {
            hostOfRow.push_back(none);
            continue;
        }
        auto number = numbers.find(host);
        if (number == numbers.end()) {
            number = numbers.insert(host, static_cast<int>(rowsOfHost.size()));
            rowsOfHost.push_back(0);
            names += isIpAddress(host) ? 0 : 1;
        }
        hostOfRow.push_back(*number);
        ++rowsOfHost[*number];
    }
}

} // namespace batchfetch
