#pragma once

#include <QString>

namespace batchfetch {

inline constexpr QStringView passwordMask = u"***";

/// Returns a URL as results show it. It is trimmed, and *** replaces a password or token, even in an invalid
/// URL.
QString displayUrl(const QString &typed);

/// Whether a password in the URL has been replaced with ***.
bool hasMaskedPassword(QStringView url);

/// Masks every URL in a text as displayUrl() does. A port or a note that is followed by an e-mail address is
/// left alone. `separator` ends a cell, as do a tab and a line break.
QString maskPasswords(const QString &text, QChar separator = u'\t');

} // namespace batchfetch
