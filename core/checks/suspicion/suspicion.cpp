#include "checks/suspicion/suspicion.h"

#include "base/text.h"
#include "checks/suspicion/phrases.h"

namespace batchfetch {
namespace {

constexpr qsizetype emptyPageLength = 300;

bool urlMatches(const char *section, const WebUrl &url)
{
    return Phrases::named(QLatin1String(section)).areIn(url.host + url.pathAndQuery);
}

QString redirectEvidence(const RedirectChain &chain)
{
    return Text::tr("The redirect ends at %1.").arg(excerpt(chain.urls.last().asSent()));
}

/// Matches the sections of phrases.txt that are named after `cause`. The result is empty if none matches.
QString phraseEvidence(const QString &cause, const Page &page, const Headings &headings,
                       const RedirectChain &chain)
{
    if (QString evidence = headings.evidenceOf(cause); !evidence.isEmpty())
        return evidence;
    const auto section = [&](const char *name) -> const Phrases & {
        return Phrases::named(cause + QLatin1String(name));
    };
    if (page.isHtml && page.extent == Page::Extent::Complete && page.textLength < shortPageLength &&
        !headings.isAboutTopic()) {
        if (const QString match = section(".text").findIn(page.textStart); !match.isEmpty())
            return Text::tr("The page says “%1”.").arg(excerpt(match));
        const QString marker =
            page.textLength < emptyPageLength ? section(".source").findIn(page.sourceStart) : QString();
        if (!marker.isEmpty())
            return Text::tr("The page is nearly empty, and its source has “%1”.").arg(excerpt(marker));
    }
    const auto isThere = [&](const WebUrl &url) {
        return section(".address").areIn(url.host + url.pathAndQuery);
    };
    return chain.urls.size() > 1 && isThere(chain.urls.last()) && !isThere(chain.urls.first())
               ? redirectEvidence(chain)
               : QString();
}

QString lastSegment(const WebUrl &url)
{
    return url.pathAndQuery.section(u'?', 0, 0).section(u'/', -1, -1, QString::SectionSkipEmpty).toLower();
}

bool endsAtLogin(const Page &page, const Headings &headings, const RedirectChain &chain)
{
    const WebUrl &requested = chain.urls.first();
    const WebUrl &reached = chain.urls.last();
    const bool wantsToReturn = urlMatches("login.return-query", reached);
    const bool isLoginAddress = urlMatches("login.address", reached);
    // A page that has only moved keeps its name, and may happen to have a login form.
    if (urlMatches("login.alias", requested) ||
        (lastSegment(requested) == lastSegment(reached) && !wantsToReturn && !isLoginAddress))
        return false;
    if (page.markup.hasPasswordField)
        return isLoginAddress || wantsToReturn || !headings.evidenceOf(QStringLiteral("login")).isEmpty();
    // Many login forms are built by a script, or ask for the user name first.
    return isLoginAddress && (wantsToReturn || (page.isHtml && page.textLength < shortPageLength));
}

bool endsAtHome(const RedirectChain &chain)
{
    const WebUrl &reached = chain.urls.last();
    if (chain.leadsToFragment || !isHomePage(reached) || isHomePageOrAlias(chain.urls.first()))
        return false;
    const QString site = reached.host.startsWith(u"www.") ? reached.host.sliced(4) : reached.host;
    const auto entry = std::find_if(chain.urls.begin(), chain.urls.end(), [&](const WebUrl &url) {
        return url.host == site || url.host.endsWith(u'.' + site);
    });
    return !isHomePageOrAlias(*entry);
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

std::optional<Suspicion> suspicionOf(const Page &page, const RedirectChain &chain)
{
    const Headings headings(page, chain.urls.last().pathAndQuery);
    for (const auto &[cause, advice] :
         {std::pair(
              CauseId("challenge"),
              Text::tr("This seems to be a bot challenge instead of the page. Try the URL in a browser.")),
          std::pair(CauseId("parked"),
                    Text::tr("The site seems to be parked, suspended or not set up. Remove the "
                             "link, or find where it went.")),
          std::pair(CauseId("soft-404"),
                    Text::tr("The page seems to be missing, although its status is 2xx. Correct "
                             "the link, or redirect it."))}) {
        if (const QString evidence = phraseEvidence(cause.code(), page, headings, chain); !evidence.isEmpty())
            return Suspicion{cause, evidence + u' ' + advice};
    }
    if (chain.urls.size() < 2)
        return std::nullopt;
    if (endsAtLogin(page, headings, chain)) {
        return Suspicion{
            "to-login",
            redirectEvidence(chain) + u' ' +
                Text::tr("That is a login form, so the page itself was not seen. Check it in a browser."),
            true};
    }
    if (endsAtHome(chain)) {
        return Suspicion{"to-home",
                         redirectEvidence(chain) + u' ' +
                             Text::tr("That is the home page, so the page is probably gone. Link or redirect "
                                      "to what replaces it."),
                         true};
    }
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
