#include "checks/suspicion/probe.h"

#include "base/cause.h"
#include "base/http.h"

namespace batchfetch {

QList<WebUrl> originsToProbe(const FetchResult &row)
{
    if (causeOf(row) != Cause::None || !isSuccessStatus(row.status.value_or(0)))
        return {};
    const RedirectChain way(row);
    QList<WebUrl> origins{way.urls.first()};
    if (way.urls.last().origin() != way.urls.first().origin())
        origins.append(way.urls.last());
    origins.removeIf([](const WebUrl &url) { return url.host.isEmpty(); });
    return origins;
}

CatchAll::CatchAll(const FetchResult &probe, PageFingerprint likeness)
    : m_way(probe), m_likeness(std::move(likeness))
{
}

std::optional<Suspicion> CatchAll::suspicionOf(const RedirectChain &way,
                                               const PageFingerprint &likeness) const
{
    const WebUrl &probed = m_way.urls.first();
    const WebUrl &reached = way.urls.last();
    // Within its own site that is to-home's matter, and from another it is a link to the home page.
    const bool isHome =
        meansHomePage(way.urls.first()) || (isHomePage(reached) && reached.origin() == probed.origin());
    if (isHome || way.leadsToFragment)
        return std::nullopt;
    const bool endsAlike = reached.asSent() == m_way.urls.last().asSent();
    if (!endsAlike && !m_likeness.isLike(likeness))
        return std::nullopt;
    const QString evidence = endsAlike ? Text::tr("A made-up address, %1, ends here too.")
                                       : Text::tr("A made-up address, %1, gives the same title and text.");
    return Suspicion{"soft-404",
                     evidence.arg(excerpt(probed.asSent())) + u' ' +
                         Text::tr("The page is probably missing. Check it in a browser."),
                     endsAlike};
}

} // namespace batchfetch
