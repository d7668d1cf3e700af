#include "lists/base_url.h"

#include "base/url/host.h"
#include "base/url/web_url.h"

namespace batchfetch {
namespace {

/// //cdn.example.com/a does, and //checkout/ is a path with a slash too many.
bool namesAHost(QStringView reference)
{
    if (!reference.startsWith(u"//"))
        return false;
    const QStringView authority = authorityAtStart(reference.sliced(2));
    return startsWithHost(authority.sliced(authority.lastIndexOf(u'@') + 1)) ||
           (authority.contains(u':') && isAsciiDigit(authority.back()));
}

} // namespace

Fallible<WebUrl> parseBaseUrl(const QString &typed)
{
    const auto base = parseUrl(typed);
    return base ? base : Problem{Text::tr("The base URL cannot be used. %1").arg(base.problem().message)};
}

QString originWithLogin(const WebUrl &url)
{
    QString origin = url.origin();
    if (!url.credentials.isEmpty()) {
        const QString userInfo = QString::fromLatin1(url.credentials.toPercentEncoding(":")) + u'@';
        origin.insert(origin.indexOf(u"//") + 2, userInfo);
    }
    return origin;
}

void resolvePaths(const WebUrl &base, UrlList &list)
{
    // With no scheme the rows, too, can fall back to http.
    const QString origin = base.isHttpsAssumed ? base.authority() : originWithLogin(base);
    bool isUsed = false;
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        ListRow row = list.rows[index];
        if (const QStringView path = trimTyped(row.url); path.startsWith(u'/')) {
            row.url = namesAHost(path) ? resolveReference(base, path) : QString(origin).append(path);
            list.rows.replace(index, row);
            isUsed = true;
        }
    }
    if (isUsed && (base.pathAndQuery != u"/" || !base.repairs.isEmpty()))
        list.notices.append(Text::tr("Rows that start with / are fetched from %1.").arg(base.origin()));
}

} // namespace batchfetch
