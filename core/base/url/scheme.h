#pragma once

#include <QStringView>

namespace batchfetch {

/// The scheme that `text` starts with, without its colon.
QStringView schemeOf(QStringView text);

/// Whether it is a link with a scheme other than http and https, such as mailto:me or editor://open. A
/// mistyped htp:// is not, and neither is a host with a port.
bool isNonWebLink(QStringView text);
/// A non-web link that a browser hands to an application, which it does not do with file:, data: or
/// javascript:.
bool isAppLink(QStringView text);

} // namespace batchfetch
