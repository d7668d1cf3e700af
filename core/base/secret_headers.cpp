#include "base/secret_headers.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace batchfetch {

bool isSecretRequestHeader(const Header &header)
{
    static const QByteArrayList harmless{
        "accept", "accept-charset", "accept-encoding", "accept-language", "cache-control",
        "dnt",    "pragma",         "range",           "referer",         "user-agent"};
    return !harmless.contains(header.name.toLower());
}

bool hasSecrets(const FetchOptions &options)
{
    return !options.credentials.isEmpty() ||
           std::any_of(options.headers.begin(), options.headers.end(), isSecretRequestHeader);
}

bool isSecretResponseHeader(const Header &header)
{
    using namespace std::string_view_literals;
    constexpr std::array secretWords{"auth"sv, "cookie"sv, "credential"sv, "csrf"sv,  "jwt"sv,
                                     "key"sv,  "-pass"sv,  "passw"sv,      "pwd"sv,   "secret"sv,
                                     "sess"sv, "-sid"sv,   "signature"sv,  "token"sv, "xsrf"sv};
    // These have one of those words in their names, but hold no secret, and help to explain a response.
    constexpr std::array publicNames{"access-control-"sv, "-authenticate"sv, "cache-key"sv,
                                     "-side"sv,           "public-key"sv,    "surrogate-key"sv};
    const auto isInName = [name = std::string_view(header.name.constData(), header.name.size())](
                              std::string_view word) { return name.find(word) != std::string_view::npos; };
    const bool isJsonWebToken = header.value.startsWith("eyJ") && header.value.count('.') == 2;
    return isJsonWebToken || ((std::any_of(secretWords.begin(), secretWords.end(), isInName) ||
                               header.value.startsWith("Bearer ") || header.value.startsWith("Basic ")) &&
                              std::none_of(publicNames.begin(), publicNames.end(), isInName));
}

} // namespace batchfetch
