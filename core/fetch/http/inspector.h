#pragma once

#include "base/url/web_url.h"

#include <batchfetch/fetch_result.h>

#include <memory>

namespace batchfetch {

/// Reads one response that is not a redirect. Both functions are called in a thread of the pool's that times
/// nothing, while another may run a second reader. A transfer that fails drops its reader without finish().
class ResponseReader {
public:
    ResponseReader() = default;
    virtual ~ResponseReader() = default;
    Q_DISABLE_COPY_MOVE(ResponseReader)

    /// The next piece of the decoded body.
    virtual void read(QByteArrayView data) = 0;
    /// Returns where the page sends its visitor on to, as a Location would say it, or nothing.
    virtual QByteArray finish(bool truncated) = 0;
};

/// How the programs look into a batch's pages, of which the library knows nothing. It is called in the pool's
/// thread, and must be quick there.
class Inspector {
public:
    struct Response {
        /// As far as the headers.
        const FetchResult &row;
        const WebUrl &url;
        /// False for the answer to a HEAD.
        bool hasBody = true;
    };
    struct Opened {
        std::shared_ptr<ResponseReader> reader;
        bool wantsBody = true;
    };

    Inspector() = default;
    virtual ~Inspector() = default;
    Q_DISABLE_COPY_MOVE(Inspector)

    /// Unlike the rest it is called in a thread of the readers', while the first requests are on their way.
    virtual void warmUp() const {}

    virtual Opened open(const Response &response) = 0;
    /// What else to fetch now that an attempt at a row has ended. A probe obeys the limits of that row's
    /// host, and is reported as a row whose index lies past the list's end.
    virtual QList<WebUrl> probesAfter(const FetchResult &row) = 0;
};

} // namespace batchfetch
