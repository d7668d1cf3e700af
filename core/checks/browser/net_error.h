#pragma once

#include "fetch/http/failure.h"

namespace batchfetch {

/// Describes one of Chromium's network errors, such as "ERR_CERT_DATE_INVALID". The cause is Cause::None if a
/// plain request has none like it.
Ending describeNetError(const QString &error);

/// Whether the error only says that the response has no page to show: it is empty, a download or a 401.
bool isResponseWithoutPage(const QString &error);

} // namespace batchfetch
