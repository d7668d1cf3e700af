#pragma once

#include "checks.h"
#include "checks/browser/browser.h"
#include "pages.h"

namespace batchfetch::test {

/// The base of the tests that run a real browser.
class BrowserTest : public TestCase {
public:
    static inline bool isInPrivateNetwork = false;

protected:
    void setUp() override
    {
        if (!isInPrivateNetwork)
            QSKIP("A browser is run only in a private network, and this user may not make one.");
        if (!findBrowser({}))
            QSKIP("No browser is installed.");
    }
};

/// Returns a page that shows nothing until its script has run.
inline Reply scripted(const QString &code)
{
    return html("<!doctype html><title>App</title><div id=app></div><script>" + code + "</script>");
}

/// Returns a page that shows `title` once a request has come back.
inline Reply application(const QString &title)
{
    return scripted(QString("fetch('/data').then(() => { document.title = '%1'; app.innerHTML = '<h1 "
                            "id=top1>%1</h1><p class=price>19</p>' })")
                        .arg(title));
}

inline bool isFromBrowser(const Request &request)
{
    return request.headers.value("user-agent").contains("Chrome/");
}

} // namespace batchfetch::test
