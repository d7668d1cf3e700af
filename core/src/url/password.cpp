#include "url/password.h"

#include "support/text.h"
#include "url/host.h"

#include <algorithm>

namespace batchfetch {
namespace {

// Bounds the search behind each URL, which keeps hostile input linear.
constexpr qsizetype longestUserInfo = 4096;

bool endsAuthority(QChar c)
{
    return c == u'/' || c == u'\\' || c == u'?' || c == u'#';
}

/// The password in `text`, which starts where an authority does and ends with its line or cell.
QStringView passwordIn(QStringView text)
{
    const QStringView authority(text.begin(), std::find_if(text.begin(), text.end(), endsAuthority));
    const qsizetype colon = authority.indexOf(u':');
    if (colon < 0 || authority.startsWith(u'[') || authority.first(colon).contains(u' '))
        return {};
    const QStringView rest = authority.sliced(colon + 1);
    const auto *afterPort = std::find_if_not(rest.begin(), rest.end(), isAsciiDigit);
    const bool isPort =
        afterPort == rest.end() || (afterPort != rest.begin() && QStringView(u" ,;\"").contains(*afterPort));
    if (isPort)
        return {};

    // The last @ before the host; in a list, further cells and their e-mail addresses may follow it.
    qsizetype at = authority.indexOf(u'@', colon);
    if (at >= 0) {
        const auto *cellEnd = std::find_if(authority.begin() + at, authority.end(),
                                           [](QChar c) { return QStringView(u" ,;\"").contains(c); });
        at = QStringView(authority.begin(), cellEnd).lastIndexOf(u'@');
    } else {
        // A password with a bare / or # makes the URL invalid, but is still a password.
        at = text.indexOf(u'@', colon);
    }
    return at < 0 ? QStringView() : text.sliced(colon + 1, at - colon - 1);
}

/// For name:password@host, typed with no scheme.
QStringView passwordWithoutScheme(QStringView field)
{
    const QStringView word = field.left(field.indexOf(u' '));
    const qsizetype at = word.lastIndexOf(u'@');
    if (at < 0 || word.contains(u":/") || word.contains(u"mailto:", Qt::CaseInsensitive) ||
        !startsWithHost(word.sliced(at + 1)))
        return {};
    return passwordIn(word);
}

} // namespace

QString maskPasswords(const QString &text)
{
    if (!text.contains(u'@'))
        return text;

    QString masked;
    const QChar *copied = text.constData();
    const auto mask = [&](QStringView password) {
        if (password.isEmpty() || password.begin() < copied)
            return;
        masked.append(QStringView(copied, password.begin())).append(passwordMask);
        copied = password.end();
    };

    const QStringView all(text);
    for (const QChar *start = all.begin(); start < all.end();) {
        const auto *end = std::find_if(start, all.end(), [](QChar c) { return isLineEnd(c) || c == u'\t'; });
        const QStringView field = QStringView(start, end).trimmed();
        start = end == all.end() ? end : end + 1;
        if (!field.contains(u'@'))
            continue;
        mask(passwordWithoutScheme(field.left(longestUserInfo)));
        for (qsizetype i = 1; i < field.size(); ++i) {
            if (field[i - 1] != u':' || (field[i] != u'/' && field[i] != u'\\'))
                continue;
            while (i < field.size() && (field[i] == u'/' || field[i] == u'\\'))
                ++i;
            mask(passwordIn(field.mid(i, longestUserInfo)));
        }
    }
    return masked.append(QStringView(copied, all.end()));
}

QString displayUrl(const QString &typed)
{
    const QStringView trimmed = trimTyped(typed);
    return maskPasswords(trimmed.size() == typed.size() ? typed : trimmed.toString());
}

} // namespace batchfetch
