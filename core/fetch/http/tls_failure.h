#pragma once

#include "fetch/http/failure.h"

namespace batchfetch {

/// Nothing unless the request failed at the handshake or a certificate.
std::optional<Ending> describeTlsFailure(QNetworkReply::NetworkError error, const QString &errorText,
                                         const Hop &hop);

} // namespace batchfetch
