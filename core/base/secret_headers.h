#pragma once

#include <batchfetch/fetch_options.h>

namespace batchfetch {

/// Any header that the user adds may be a secret, except for a few such as Accept-Language.
bool isSecretRequestHeader(const Header &header);
/// Whether the options have a login or a secret header.
bool hasSecrets(const FetchOptions &options);

/// Judges by the header's name, which must be in lower case, and by the form of its value.
bool isSecretResponseHeader(const Header &header);

} // namespace batchfetch
