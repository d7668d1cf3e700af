#include "checks/suspicion/suspicion.h"

#include "base/text.h"
#include "base/url/host.h"
#include "checks/suspicion/phrases.h"

#include <array>

namespace batchfetch {
namespace {

bool urlMatches(const char *section, const WebUrl &url)
{
    return Phrases::named(QLatin1String(section)).areIn(url.host + url.pathAndQuery);
}

QStringList segmentsOf(const WebUrl &url)
{
    return url.decodedPath().toLower().split(u'/', Qt::SkipEmptyParts);
}

QString lastSegment(const WebUrl &url)
{
    const QStringList segments = segmentsOf(url);
    return segments.value(segments.size() - 1);
}

bool endsAtConsent(const Page &page, const Headings &headings, const RedirectChain &chain)
{
    const WebUrl &reached = chain.urls.last();
    if (urlMatches("consent.alias", chain.urls.first()))
        return false;
    if (urlMatches("consent.service", reached))
        return true;
    const bool wantsToReturn =
        urlMatches("login.return-query", reached) || urlMatches("consent.return-query", reached);
    const bool hasWallHeading = !headings.evidenceOf(QStringLiteral("consent")).isEmpty();
    const bool hasButton = page.textLength < shortPageLength &&
                           Phrases::named(QStringLiteral("consent.text")).areIn(page.textStart);
    // Any page may have a cookie banner, so its heading and its button are one sign together.
    const bool hasBanner = hasButton || !headings.evidenceOf(QStringLiteral("cookie-banner")).isEmpty();
    const bool mayBeLogin = page.markup.hasPasswordField || urlMatches("login.address", reached);
    const std::array signs{urlMatches("consent.address", reached), wantsToReturn && !mayBeLogin,
                           hasWallHeading, hasBanner};
    return std::ranges::count(signs, true) >= 2 &&
           (wantsToReturn || lastSegment(chain.urls.first()) != lastSegment(reached));
}

bool endsAtLogin(const Page &page, const Headings &headings, const RedirectChain &chain, bool hasSession)
{
    const WebUrl &requested = chain.urls.first();
    const WebUrl &reached = chain.urls.last();
    const bool wantsToReturn = urlMatches("login.return-query", reached);
    const bool isLoginAddress = urlMatches("login.address", reached);
    // A link to an account is meant to lead to the login, unless the user's session should have let us in.
    // A page that has only moved keeps its name, and may happen to have a login form.
    if (urlMatches(hasSession ? "login.address" : "login.alias", requested) ||
        (lastSegment(requested) == lastSegment(reached) && !wantsToReturn && !isLoginAddress))
        return false;
    if (page.markup.hasPasswordField)
        return isLoginAddress || wantsToReturn || !headings.evidenceOf(QStringLiteral("login")).isEmpty();
    // Many login forms are built by a script, or ask for the user name first.
    return isLoginAddress && (wantsToReturn || (page.isHtml && page.textLength < shortPageLength));
}

/// Returns the first URL of the chain that is on the site where it ends.
const WebUrl &entryToFinalSite(const RedirectChain &chain)
{
    const QString site = withoutWww(chain.urls.last().host).toString();
    return *std::find_if(chain.urls.begin(), chain.urls.end(), [&](const WebUrl &url) {
        return url.host == site || url.host.endsWith(u'.' + site);
    });
}

/// Recognises short links, and links that name their target, such as /partners/acme for acme.com.
bool isMeantToLeadTo(const WebUrl &link, const WebUrl &target)
{
    const QStringList labels = isIpAddress(target.host) ? QStringList() : target.host.split(u'.');
    const QString query = link.pathAndQuery.section(u'?', 1);
    return urlMatches("short-link.address", link) ||
           query.contains(siteOf(target.host), Qt::CaseInsensitive) || labels.contains(lastSegment(link)) ||
           lastSegment(link).endsWith(siteOf(target.host));
}

bool endsAtHome(const RedirectChain &chain)
{
    const WebUrl &requested = chain.urls.first();
    const WebUrl &reached = chain.urls.last();
    return !chain.leadsToFragment && isHomePage(reached) && !isHomePageOrAlias(requested) &&
           (!isHomePageOrAlias(entryToFinalSite(chain)) || !isMeantToLeadTo(requested, reached));
}

bool isFolderAbove(const WebUrl &folder, const WebUrl &page)
{
    const auto isIn = [](const char *section, const QString &text) {
        return Phrases::named(QLatin1String(section)).areIn(text);
    };
    QStringList above = segmentsOf(folder);
    if (isIn("section.index", lastSegment(folder)))
        above.removeLast();
    const QStringList below = segmentsOf(page);
    if (above.isEmpty() || below.size() <= above.size() || below.first(above.size()) != above)
        return false;
    // The page itself may have moved into the query, or be identified by an id whose label was dropped.
    return !isIn("section.alias", below.sliced(above.size()).join(u'/')) &&
           !isIn("section.item", folder.decodedPath()) &&
           !folder.pathAndQuery.section(u'?', 1).split(u'&').join(u'=').split(u'=').contains(
               below.last(), Qt::CaseInsensitive);
}

bool endsAtSection(const RedirectChain &chain)
{
    const WebUrl &reached = chain.urls.last();
    return !chain.leadsToFragment && !isHomePage(reached) && !urlMatches("home.page-query", reached) &&
           (isFolderAbove(reached, chain.urls.first()) || isFolderAbove(reached, entryToFinalSite(chain)));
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

QString redirectEvidence(const RedirectChain &chain)
{
    return Text::tr("The redirect ends at %1.").arg(excerpt(chain.urls.last().asSent()));
}

std::optional<Suspicion> suspicionOfRedirects(const RedirectChain &chain, const Page &page,
                                              const Headings &headings, bool hasSession)
{
    const auto suspect = [&](CauseId cause, const QString &advice) {
        return Suspicion{cause, redirectEvidence(chain) + u' ' + advice, Suspicion::Excuse::ExpectedUrl};
    };
    if (chain.urls.size() < 2)
        return std::nullopt;
    if (endsAtConsent(page, headings, chain))
        return suspect("to-consent", Text::tr("That page asks for consent to cookies, so the page itself was "
                                              "not seen. Check it in a browser."));
    if (endsAtLogin(page, headings, chain, hasSession))
        return suspect(
            "to-login",
            Text::tr("That is a login form, so the page itself was not seen. Check it in a browser."));
    if (endsAtHome(chain))
        return suspect(
            "to-home",
            Text::tr(
                "That is a home page, so the page is probably gone. Link or redirect to what replaces it."));
    if (endsAtSection(chain))
        return suspect("to-section", Text::tr("That is a section above the page, so the page is probably "
                                              "gone. Link or redirect to what replaces it."));
    return std::nullopt;
}

bool isHomePage(const WebUrl &url)
{
    return urlMatches("home.address", url) && !urlMatches("home.page-query", url);
}

bool isHomePageOrAlias(const WebUrl &url)
{
    return isHomePage(url) || (urlMatches("home.alias", url) && !urlMatches("home.page-query", url));
}

} // namespace batchfetch
