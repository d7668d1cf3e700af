#pragma once

#include <QString>

namespace batchfetch {

inline constexpr QStringView passwordMask = u"***";

/// One URL as results show it: trimmed, and with *** for whatever would be sent as a password or a token, or
/// was plainly meant as one in an invalid URL.
QString displayUrl(const QString &typed);

/// Whether a password has been taken out of it.
bool hasMaskedPassword(QStringView url);

/// The masking of displayUrl() for every URL in a text. Where a colon and an @ look more like a port or a
/// note and then an e-mail address, they are left alone. `separator` ends a cell, as a tab and a line end do.
QString maskPasswords(const QString &text, QChar separator = u'\t');

} // namespace batchfetch
