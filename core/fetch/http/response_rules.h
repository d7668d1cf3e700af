#pragma once

#include "fetch/http/lane.h"
#include "fetch/http/redirect_trail.h"

#include <variant>

/// What a response means for the attempt that got it. `response` is the row, with that status and those
/// headers.
namespace batchfetch {

struct NextHop {
    WebUrl url;
    Lane::Method method;
    /// False where a HEAD is confirmed with GET.
    bool isRedirect;
};
/// The same URL again: at the next address, with another login for the proxy, or with more roots.
struct SameHop {};
using NextStep = std::variant<Ending, NextHop, SameHop>;

struct Exchange {
    const FetchOptions &options;
    const WebUrl &url;
    Lane::Method method;
    const FetchResult &response;
};

/// Nothing for the final response, whose body is to be read. `location` is as it came.
std::optional<NextStep> stepAfterHead(const Exchange &exchange, const QByteArray &location,
                                      RedirectTrail &trail);
NextStep stepTo(const Exchange &exchange, const QByteArray &location, RedirectTrail &trail);

/// Qt holds back the body of these and may cut it, so only their status can be trusted.
bool asksForLogin(const FetchResult &response);
/// For a body that has been read without an error: why it cannot be believed, if so.
std::optional<Ending> faultOfFraming(const Exchange &exchange);
/// For a final response that is whole.
Ending endingOfResponse(const Exchange &exchange);
bool leavesConnectionClean(const FetchResult &response);

} // namespace batchfetch
