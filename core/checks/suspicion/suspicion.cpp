#include "checks/suspicion/suspicion.h"

#include "base/text.h"
#include "checks/suspicion/phrases.h"

namespace batchfetch {
namespace {

constexpr qsizetype emptyPageLength = 300;

/// Matches the sections of phrases.txt that are named after `cause`. The result is empty if none matches.
QString phraseEvidence(const QString &cause, const Page &page, const Headings &headings,
                       const RedirectChain &chain)
{
    if (QString evidence = headings.evidenceOf(cause); !evidence.isEmpty())
        return evidence;
    const auto section = [&](const char *name) -> const Phrases & {
        return Phrases::named(cause + QLatin1String(name));
    };
    if (const QString mark = section(".mark").findIn(page.markup.marks); !mark.isEmpty())
        return Text::tr("The page is marked with %1.").arg(excerpt(mark));
    if (page.isHtml && page.extent == Page::Extent::Complete && page.textLength < shortPageLength &&
        !headings.isAboutTopic()) {
        if (const QString match = section(".text").findIn(page.textStart); !match.isEmpty())
            return Text::tr("The page says “%1”.").arg(excerpt(match));
        const QString marker = page.textLength < emptyPageLength || page.markup.hasScript
                                   ? section(".source").findIn(page.sourceStart)
                                   : QString();
        // A page that shows the marker is about it.
        if (!marker.isEmpty() && !page.textStart.contains(marker, Qt::CaseInsensitive))
            return Text::tr("The page has little text, and its source has “%1”.").arg(excerpt(marker));
    }
    const auto isThere = [&](const WebUrl &url) {
        return section(".address").areIn(url.host + url.pathAndQuery);
    };
    return chain.urls.size() > 1 && isThere(chain.urls.last()) && !isThere(chain.urls.first())
               ? redirectEvidence(chain)
               : QString();
}

std::optional<Suspicion> suspicionOfPhrases(const Page &page, const Headings &headings,
                                            const RedirectChain &chain)
{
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
    return std::nullopt;
}

bool startsLikePage(const QString &source)
{
    static const QRegularExpression start(
        QStringLiteral(R"(\A\s*+(?:<\?xml[^>]*+>\s*+)?+<(?!svg|!doctype svg))"),
        QRegularExpression::CaseInsensitiveOption);
    return start.match(source).hasMatch();
}

bool isViewerOf(const QString &file, const Page &page)
{
    static const QRegularExpression embedding(QStringLiteral(R"(<(?:iframe|frame|embed|object)\s[^<>]*+)"),
                                              QRegularExpression::CaseInsensitiveOption);
    // A wiki translates the "File:" of its titles, and has spaces for underscores.
    static const QRegularExpression punctuation(QStringLiteral(R"([^\p{L}\p{N}]+)"));
    const QRegularExpression name(QLatin1String("(?<![a-z0-9])") +
                                  normalised(file.section(u':', -1))
                                      .split(punctuation, Qt::SkipEmptyParts)
                                      .join(QLatin1String(R"([^\p{L}\p{N}]*)")));
    const Markup &markup = page.markup;
    QStringList places{page.facts.title, markup.heading.text(), markup.subheading.text()};
    for (const QRegularExpressionMatch &tag : embedding.globalMatch(page.sourceStart))
        places.append(QUrl::fromPercentEncoding(tag.captured().toUtf8()));
    return std::ranges::any_of(places,
                               [&](const QString &place) { return normalised(place).contains(name); });
}

std::optional<Suspicion> suspicionOfType(const Page &page, const RedirectChain &chain)
{
    for (const WebUrl &url : {chain.urls.first(), chain.urls.last()}) {
        const QString file = url.decodedPath().section(u'/', -1).section(u';', 0, 0);
        if (!namesDocument(file))
            continue;
        // Scripts often send the file itself as text/html. Without a body, a viewer is known only by its URL.
        const bool isOtherPage = page.extent == Page::Extent::NoBody
                                     ? !chain.urls.last().decodedPath().contains(file)
                                     : startsLikePage(page.sourceStart) && !isViewerOf(file, page);
        if (!isOtherPage)
            continue;
        const QString evidence =
            page.facts.title.isEmpty()
                ? Text::tr("The URL names the file “%1”, but a web page answers.").arg(excerpt(file, 80))
                : Text::tr("The URL names the file “%1”, but the web page “%2” answers.")
                      .arg(excerpt(file, 80), excerpt(page.facts.title, 80));
        return Suspicion{"wrong-type",
                         evidence + u' ' + Text::tr("The file is probably gone. Find where it went."),
                         Suspicion::Excuse::ExpectedUrl};
    }
    return std::nullopt;
}

/// Finds a page that is blank, that only a script can fill, or that lacks the part that the URL names.
std::optional<Suspicion> suspicionOfContent(const FetchResult &response, const Page &page,
                                            const RedirectChain &chain)
{
    if (page.extent != Page::Extent::Complete || (response.status >= 204 && response.status <= 206))
        return std::nullopt;
    if (page.isBlank) {
        return Suspicion{"empty",
                         Text::tr("The status is %1, but the page has nothing in it. Check it in a browser.")
                             .arg(*response.status)};
    }
    if (page.isRendered && !page.markup.hasContent) {
        return Suspicion{"empty",
                         Text::tr("The page shows no text or image, even after its scripts have run."),
                         Suspicion::Excuse::ExpectedStatusOrSource};
    }
    if (page.markup.hasScript && !page.markup.hasContent) {
        if (isHomePageOrAlias(chain.urls.first()) || isHomePageOrAlias(chain.urls.last()))
            return std::nullopt;
        const QString evidence =
            page.facts.title.isEmpty()
                ? Text::tr("The page has scripts, but no text or image.")
                : Text::tr("The page has scripts, but no text or image apart from its title, “%1”.")
                      .arg(excerpt(page.facts.title, 80));
        return Suspicion{"needs-script",
                         evidence + u' ' + Text::tr("Only a browser can tell whether it exists."),
                         Suspicion::Excuse::ExpectedStatusOrSource};
    }
    const QString missing = page.anchors ? page.anchors->describeIfMissing(anchorOf(response)) : QString();
    return missing.isEmpty() ? std::nullopt : std::optional(Suspicion{"missing-anchor", missing});
}

} // namespace

QList<Suspicion> suspicionsOf(const FetchResult &response, const Page &page, bool hasSession)
{
    const RedirectChain chain(response);
    const Headings headings(page, chain.urls.last().pathAndQuery);
    QList<Suspicion> suspicions;
    const auto add = [&](const std::optional<Suspicion> &suspicion) {
        if (suspicion)
            suspicions.append(*suspicion);
    };
    add(suspicionOfPhrases(page, headings, chain));
    add(suspicionOfRedirects(chain, page, headings, hasSession));
    // A page that only passes the visitor on has no content to judge.
    if (page.isHtml && page.refresh.isEmpty()) {
        add(suspicionOfType(page, chain));
        add(suspicionOfContent(response, page, chain));
    }
    return suspicions;
}

bool namesDocument(const QString &name)
{
    return Phrases::named(QStringLiteral("document.name")).areIn(name);
}

} // namespace batchfetch
