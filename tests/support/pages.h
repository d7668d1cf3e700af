#pragma once

#include "stub_server.h"

namespace batchfetch::test {

/// Returns enough text that a page does not count as short.
inline QString article()
{
    return "<p>" + QString("Plain words about the matter at hand, and then some more. ").repeated(40);
}

inline QString pageOf(const QString &title, const QString &heading = {}, const QString &body = article())
{
    return "<!doctype html><html><head><title>" + title + "</title></head><body><h1>" + heading + "</h1>" +
           body + "</body></html>";
}

inline Reply html(const QString &page, const QByteArray &headers = {}, int status = 200)
{
    return response(status, page.toUtf8(), "Content-Type: text/html\r\n" + headers);
}

inline Reply refresh(const QString &content, const QByteArray &headers = {})
{
    return html("<meta http-equiv=Refresh content=\"" + content + "\"><title>Moved</title>", headers);
}

} // namespace batchfetch::test
