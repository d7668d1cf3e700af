#pragma once

#include "checks/content/content_reader.h"
#include "checks/indexing/robots_txt.h"
#include "checks/suspicion/suspicion.h"

namespace batchfetch::test {

inline FetchResult pageResponse(const QList<Header> &headers = {}, const QString &url = "https://x.test/a/b")
{
    FetchResult response;
    response.outcome = Outcome::Response;
    response.status = 200;
    response.finalUrl = url;
    response.headers = headers + QList<Header>{{"content-type", "text/html"}};
    return response;
}

/// Reads the body in pieces of `pieceSize` bytes.
inline Page readPage(QByteArrayView body, const FetchResult &response = pageResponse(),
                     const PageSearches &searches = {.keepsStart = true}, qsizetype pieceSize = 65536)
{
    PageReader reader(response, *parseUrl(response.finalUrl), searches);
    for (qsizetype at = 0; at < body.size(); at += pieceSize)
        reader.read(body.sliced(at, std::min(pieceSize, body.size() - at)));
    return reader.finish(Page::Extent::Complete);
}

/// Inspects arbitrary bytes. The first byte sets the size of the pieces, and any line before a form feed is
/// the value of each header that is read. Returns false if a page fact is not one short line.
inline bool exercisePageReader(const QByteArray &bytes)
{
    const QByteArray value = bytes.mid(1, std::max<qsizetype>(0, bytes.indexOf('\f') - 1));
    FetchResult response = pageResponse({{"content-type", "text/html;" + value},
                                         {"link", value},
                                         {"refresh", value},
                                         {"x-robots-tag", value}});
    response.fragment = "#intro";
    response.redirects = {{"https://x.test/old", 301}};
    static const QList<Pattern> patterns = Pattern::parseAll({"a.b"});
    static const ContentRules rules{Extraction::parseAll({"a=css:td > b, h1", "b=json:/a/0"}), true};
    const QByteArray body = bytes.mid(1 + value.size());
    ContentReader content(response, rules);
    Page page = readPage(body, response, {{"a b"}, patterns, true, true, true, content.listener()},
                         bytes.isEmpty() ? 1 : 1 + uchar(bytes.front()));
    content.read(body);
    content.finish(page, page.extent);
    const QString rule =
        RobotsTxt::of(response, body, u"googlebot")->ruleAgainst(*parseUrl(response.finalUrl));
    const QList<Suspicion> suspicions = suspicionsOf(response, page);
    const PageFingerprint fingerprint(page, *parseUrl(response.finalUrl));
    const QStringList facts{page.facts.title, page.facts.h1, page.facts.description, page.facts.canonical,
                            page.facts.robots};
    const auto isLine = [](const QString &fact) {
        return fact.toUcs4().size() <= 1000 && fact == fact.simplified();
    };
    const bool areLinksKept =
        !page.links || PageLinks::unpack(page.links->pack()).links.size() == page.links->links.size();
    return areLinksKept && std::all_of(facts.begin(), facts.end(), isLine) &&
           std::ranges::none_of(suspicions, &QString::isEmpty, &Suspicion::message) &&
           page.content.values.size() == 2 && (rule.isEmpty() || rule.startsWith("Disallow: ")) &&
           !fingerprint.isSimilarTo(PageFingerprint());
}

} // namespace batchfetch::test
