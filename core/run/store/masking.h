#pragma once

#include <run/core_values.h>

namespace batchfetch {

/// With *** for the password of each URL in it that has a scheme. "owner:me@example.com" is none.
QString maskedText(const QString &text);

/// With *** for passwords in URLs, for the values of cookies, and for credentials that a server sent back.
void maskSecrets(RowRecord &record);

} // namespace batchfetch
