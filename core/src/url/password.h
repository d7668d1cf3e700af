#pragma once

#include <QString>

namespace batchfetch {

inline constexpr QStringView passwordMask = u"***";

/// `text` with *** for the password of every URL in it, valid or not. It may be one URL or a whole list.
QString maskPasswords(const QString &text);

/// A URL as results show it: trimmed and masked.
QString displayUrl(const QString &typed);

} // namespace batchfetch
