#pragma once

#include <QStringView>

#include <algorithm>

namespace batchfetch {

/// Browsers read a backslash in a web URL as a slash.
constexpr bool isSlash(QChar c)
{
    return c == u'/' || c == u'\\';
}

/// What comes before the path, the query and the fragment: credentials, host and port.
inline QStringView authorityAtStart(QStringView text)
{
    const auto endsIt = [](QChar c) { return isSlash(c) || c == u'?' || c == u'#'; };
    return {text.begin(), std::find_if(text.begin(), text.end(), endsIt)};
}

} // namespace batchfetch
