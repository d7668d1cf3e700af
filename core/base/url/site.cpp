#include "base/url/site.h"

#include "base/url/host.h"

#include <QNetworkCookie>
#include <QNetworkCookieJar>
#include <QUrl>

namespace batchfetch {
namespace {

/// Qt offers its public suffix list only through the rule that no cookie may be set for such a suffix.
class PublicSuffixes : QNetworkCookieJar {
public:
    [[nodiscard]] bool contains(const QString &domain) const
    {
        QNetworkCookie cookie("a");
        cookie.setDomain(u'.' + domain);
        return !validateCookie(cookie, QUrl(QLatin1String("http://a.") + domain));
    }
};

} // namespace

QString siteOf(const QString &host)
{
    if (isIpAddress(host))
        return host;
    const PublicSuffixes suffixes;
    const QStringList labels = host.split(u'.', Qt::SkipEmptyParts);
    // The longest suffix counts, as amazonaws.com is none but s3.amazonaws.com is.
    for (qsizetype first = 0; first + 2 < labels.size(); ++first) {
        if (suffixes.contains(labels.mid(first + 1).join(u'.')))
            return labels.mid(first).join(u'.');
    }
    return labels.mid(std::max<qsizetype>(0, labels.size() - 2)).join(u'.');
}

} // namespace batchfetch
