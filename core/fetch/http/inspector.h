#pragma once

#include "base/url/web_url.h"

#include <batchfetch/fetch_result.h>

#include <memory>

namespace batchfetch {

/// Reads one response that is not an HTTP redirect, and keeps what it has learned.
///
/// read() and finish() run on one of the pool's page threads, so a slow reader causes no timeouts. If the
/// transfer fails, the reader is dropped without a call of finish().
class ResponseReader {
public:
    ResponseReader() = default;
    virtual ~ResponseReader() = default;
    Q_DISABLE_COPY_MOVE(ResponseReader)

    /// Receives the next piece of the decoded body.
    virtual void read(QByteArrayView data) = 0;
    /// Returns the URL that the page itself redirects to, as a meta refresh does, or an empty array.
    virtual QByteArray finish(bool truncated) = 0;
    /// Called after finish(), on the pool's thread. The body of an error page is not saved.
    [[nodiscard]] virtual bool isErrorPage() const { return false; }
};

/// A result, together with the reader of its response.
struct InspectedResult : FetchResult {
    /// Set if the batch has an inspector and the outcome is Outcome::Response. The reader has finished.
    std::shared_ptr<ResponseReader> reader{};
    /// The batch was stopped while the row was waiting for another attempt.
    bool missedRetry = false;
};

class Inspector;

/// A further GET request on behalf of a row, such as a soft 404 probe. It counts against the limits of the
/// row's host, and may carry only what a redirect from the row's URL could carry.
struct FollowUp {
    WebUrl url;
    /// Reads its response.
    std::shared_ptr<Inspector> inspector;
};

/// The one way in which the checks see a batch's responses. Its functions run on the pool's thread, and must
/// return quickly.
class Inspector {
public:
    struct Response {
        /// It has the status and the headers so far.
        const FetchResult &row;
        const WebUrl &url;
        /// False for the response to a HEAD request.
        bool hasBody = true;
        /// The response is a browser's, and its body is the page after its scripts have run.
        bool isRendered = false;
    };
    struct Opened {
        std::shared_ptr<ResponseReader> reader;
        bool wantsBody = true;
        /// Whether a check depends on the content even of a large file that is no page or text.
        bool wantsLargeFile = false;
    };

    Inspector() = default;
    virtual ~Inspector() = default;
    Q_DISABLE_COPY_MOVE(Inspector)

    /// Does slow setup on a page thread, while the first requests are under way.
    virtual void warmUp() const {}
    /// Makes the reader for one response.
    virtual Opened open(const Response &response) = 0;
    /// Called after each attempt at a row. The requests that it returns are queued ahead of the host's other
    /// rows.
    virtual QList<FollowUp> followUpsFor(const InspectedResult & /*result*/) { return {}; }
};

} // namespace batchfetch
