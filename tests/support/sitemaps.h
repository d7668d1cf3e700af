#pragma once

#include "stub_server.h"

namespace batchfetch::test {

inline QByteArray urlset(const QStringList &urls)
{
    return "<urlset><url><loc>" + urls.join("</loc></url><url><loc>").toUtf8() + "</loc></url></urlset>";
}

inline QByteArray sitemapIndex(const QStringList &urls)
{
    return urlset(urls).replace("urlset>", "sitemapindex>").replace("url>", "sitemap>");
}

/// Returns its URL.
inline QString serve(StubServer &server, const QByteArray &target, const QByteArray &body)
{
    return server.script(target, {response(200, body)});
}

} // namespace batchfetch::test
