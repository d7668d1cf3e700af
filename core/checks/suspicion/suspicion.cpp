#include "checks/suspicion/suspicion.h"

#include "base/text.h"
#include "checks/suspicion/phrases.h"

namespace batchfetch {
namespace {

constexpr qsizetype emptyPageLength = 300;

bool hasAddressOf(const char *section, const WebUrl &url)
{
    return Phrases::named(QLatin1String(section)).areIn(url.host + url.pathAndQuery);
}

QString redirectEvidence(const RedirectChain &way)
{
    return Text::tr("The redirect ends at %1.").arg(excerpt(way.urls.last().asSent()));
}

/// By the sections of phrases.txt that are named after `cause`.
QString phraseEvidence(const QString &cause, const Page &page, const Headings &headings,
                       const RedirectChain &way)
{
    if (QString evidence = headings.evidenceOf(cause); !evidence.isEmpty())
        return evidence;
    const auto section = [&](const char *name) -> const Phrases & {
        return Phrases::named(cause + QLatin1String(name));
    };
    if (page.isHtml && page.extent == Page::Extent::Whole && page.textLength < shortPageLength &&
        !headings.isAboutSomething()) {
        if (const QString said = section(".text").findIn(page.textStart); !said.isEmpty())
            return Text::tr("The page says “%1”.").arg(excerpt(said));
        const QString marker =
            page.textLength < emptyPageLength ? section(".source").findIn(page.sourceStart) : QString();
        if (!marker.isEmpty())
            return Text::tr("The page is nearly empty, and its source has “%1”.").arg(excerpt(marker));
    }
    const auto isThere = [&](const WebUrl &url) {
        return section(".address").areIn(url.host + url.pathAndQuery);
    };
    return way.urls.size() > 1 && isThere(way.urls.last()) && !isThere(way.urls.first())
               ? redirectEvidence(way)
               : QString();
}

QString lastSegment(const WebUrl &url)
{
    return url.pathAndQuery.section(u'?', 0, 0).section(u'/', -1, -1, QString::SectionSkipEmpty).toLower();
}

bool endsAtLogin(const Page &page, const Headings &headings, const RedirectChain &way)
{
    const WebUrl &asked = way.urls.first();
    const WebUrl &reached = way.urls.last();
    const bool wantsToReturn = hasAddressOf("login.return-query", reached);
    const bool isLoginAddress = hasAddressOf("login.address", reached);
    // A page that has only moved keeps its name, and may have a login box.
    if (hasAddressOf("login.alias", asked) ||
        (lastSegment(asked) == lastSegment(reached) && !wantsToReturn && !isLoginAddress))
        return false;
    if (page.markup.hasPasswordField)
        return isLoginAddress || wantsToReturn || !headings.evidenceOf(QStringLiteral("login")).isEmpty();
    // Many a form is made by a script, or asks for the name first.
    return isLoginAddress && (wantsToReturn || (page.isHtml && page.textLength < shortPageLength));
}

bool endsAtHome(const RedirectChain &way)
{
    const WebUrl &reached = way.urls.last();
    if (way.leadsToFragment || !isHomePage(reached) || meansHomePage(way.urls.first()))
        return false;
    const QString site = reached.host.startsWith(u"www.") ? reached.host.sliced(4) : reached.host;
    const auto entry = std::find_if(way.urls.begin(), way.urls.end(), [&](const WebUrl &url) {
        return url.host == site || url.host.endsWith(u'.' + site);
    });
    return !meansHomePage(*entry);
}

} // namespace

RedirectChain::RedirectChain(const FetchResult &response)
    : leadsToFragment(std::any_of(response.fragment.begin(), response.fragment.end(),
                                  [](QChar c) { return c.isLetterOrNumber(); }))
{
    const auto add = [&](const QString &sent) {
        const auto url = parseUrl(sent);
        urls.append(url ? *url : WebUrl());
    };
    for (const Redirect &redirect : response.redirects)
        add(redirect.url);
    add(response.finalUrl);
}

std::optional<Suspicion> suspicionOf(const Page &page, const RedirectChain &way)
{
    const Headings headings(page, way.urls.last().pathAndQuery);
    for (const auto &[cause, advice] :
         {std::pair(CauseId("challenge"),
                    Text::tr("This seems to be a check for robots, not the page. Try the URL in a browser.")),
          std::pair(CauseId("parked"),
                    Text::tr("The site seems to be parked, suspended or not set up. Remove the "
                             "link, or find where it went.")),
          std::pair(CauseId("soft-404"),
                    Text::tr("The page seems to be missing, though its status is good. Correct "
                             "the link, or redirect it."))}) {
        if (const QString evidence = phraseEvidence(cause.code(), page, headings, way); !evidence.isEmpty())
            return Suspicion{cause, evidence + u' ' + advice};
    }
    if (way.urls.size() < 2)
        return std::nullopt;
    if (endsAtLogin(page, headings, way)) {
        return Suspicion{
            "to-login",
            redirectEvidence(way) + u' ' +
                Text::tr("That is a login form, so the page itself was not seen. Check it in a browser."),
            true};
    }
    if (endsAtHome(way)) {
        return Suspicion{"to-home",
                         redirectEvidence(way) + u' ' +
                             Text::tr("That is the home page, so the page is probably gone. Link or redirect "
                                      "to what replaces it."),
                         true};
    }
    return std::nullopt;
}

bool isHomePage(const WebUrl &url)
{
    return hasAddressOf("home.address", url) && !hasAddressOf("home.page-query", url);
}

bool meansHomePage(const WebUrl &url)
{
    return isHomePage(url) || (hasAddressOf("home.alias", url) && !hasAddressOf("home.page-query", url));
}

} // namespace batchfetch
