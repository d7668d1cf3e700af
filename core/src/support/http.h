#pragma once

namespace batchfetch {

constexpr bool isRedirectStatus(int status)
{
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

constexpr bool isSuccessStatus(int status)
{
    return status >= 200 && status < 300;
}

} // namespace batchfetch
