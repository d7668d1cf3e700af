#pragma once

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
    response.redirects = {{"https://x.test/old", 301}};
    static const PageSearches searches{{"a b"}, Pattern::parseAll({"a.b"}), true};
    const Page page = readPage(bytes.mid(1 + value.size()), response, searches,
                               bytes.isEmpty() ? 1 : 1 + uchar(bytes.front()));
    const auto suspicion = suspicionOf(page, RedirectChain(response));
    const PageFingerprint fingerprint(page, *parseUrl(response.finalUrl));
    const QStringList facts{page.facts.title, page.facts.h1, page.facts.description, page.facts.canonical,
                            page.facts.robots};
    const auto isLine = [](const QString &fact) {
        return fact.toUcs4().size() <= 1000 && fact == fact.simplified();
    };
    return std::all_of(facts.begin(), facts.end(), isLine) && !(suspicion && suspicion->message.isEmpty()) &&
           !fingerprint.isSimilarTo(PageFingerprint());
}

} // namespace batchfetch::test
