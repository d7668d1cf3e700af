#include <batchfetch/fetch_result.h>

namespace batchfetch {

QString outcomeName(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Response: return QStringLiteral("response");
    case Outcome::Timeout: return QStringLiteral("timeout");
    case Outcome::BatchTimeout: return QStringLiteral("batch-timeout");
    case Outcome::Cancelled: return QStringLiteral("cancelled");
    case Outcome::InvalidUrl: return QStringLiteral("invalid-url");
    case Outcome::Dns: return QStringLiteral("dns");
    case Outcome::Connection: return QStringLiteral("connection");
    case Outcome::Tls: return QStringLiteral("tls");
    case Outcome::Proxy: return QStringLiteral("proxy");
    case Outcome::Protocol: return QStringLiteral("protocol");
    case Outcome::Redirect: return QStringLiteral("redirect");
    case Outcome::Incomplete: return QStringLiteral("incomplete");
    }
    return {};
}

QByteArray FetchResult::header(QByteArrayView name) const
{
    for (const Header &candidate : headers) {
        if (candidate.name.compare(name, Qt::CaseInsensitive) == 0)
            return candidate.value;
    }
    return {};
}

} // namespace batchfetch
