#include "base/url/password.h"

#include "base/text.h"
#include "base/url/host.h"
#include "base/url/web_url.h"

#include <algorithm>

namespace batchfetch {
namespace {

// This bounds the search past each authority, so that the time stays linear for any input.
constexpr qsizetype maxStrayPasswordLength = 1024;

bool isGap(QChar c)
{
    return c == u' ' || c == u',' || c == u';' || c == u'"';
}

bool hasGap(QStringView text)
{
    return std::ranges::any_of(text, isGap);
}

bool startsWithPort(QStringView text)
{
    const auto *end = std::ranges::find_if_not(text, isAsciiDigit);
    return end == text.end() || (end != text.begin() && isGap(*end));
}

/// Returns the password. `text` starts at an authority. With `isOneUrl` it is split exactly as for a request.
QStringView passwordIn(QStringView text, bool isOneUrl)
{
    const QStringView authority = authorityAtStart(text);
    const qsizetype colon = authority.indexOf(u':');
    const qsizetype at = authority.lastIndexOf(u'@');
    if (colon < 0 || (at >= 0 && at < colon))
        return {};
    const QStringView name = authority.first(colon);
    const QStringView rest = authority.sliced(colon + 1);
    if (at >= 0) {
        const QStringView password = rest.first(at - colon - 1);
        const QStringView host(name.begin(), std::ranges::find_if(name, isGap));
        const bool hostThenText =
            startsWithHost(host) && (hasGap(name) ? hasGap(password) : startsWithPort(rest));
        return isOneUrl || !hostThenText ? password : QStringView();
    }
    // A password with a bare / or # makes the URL invalid, but is still a password.
    if (hasGap(name) || name.startsWith(u'[') || startsWithPort(rest))
        return {};
    const QStringView beyond = text.mid(colon + 1, maxStrayPasswordLength);
    return beyond.first(std::max<qsizetype>(0, beyond.indexOf(u'@')));
}

/// Returns the entire login if its user name is the secret, as in TOKEN@host, TOKEN:@host or a long
/// TOKEN:anything@host. `text` starts at an authority.
QStringView tokenIn(QStringView text, bool isOneUrl)
{
    constexpr qsizetype minTokenLength = 20;
    const QStringView authority = authorityAtStart(text);
    const QStringView login = authority.first(std::max<qsizetype>(0, authority.lastIndexOf(u'@')));
    const QStringView name = login.left(login.indexOf(u':'));
    const auto nameHasOnly = [&](QStringView marks) {
        return std::ranges::all_of(
            name, [&](QChar c) { return isAsciiLetter(c) || isAsciiDigit(c) || marks.contains(c); });
    };
    const bool hasPassword = login.size() > name.size() + 1;
    // In a text, the @ may be that of an e-mail address which follows the URL.
    const bool isToken = hasPassword ? name.size() >= minTokenLength && nameHasOnly(u"_-")
                                     : isOneUrl || nameHasOnly(u"_-.~%+=$!&");
    return isToken ? login : QStringView();
}

/// Returns the password of name:password@host when it is typed without a scheme.
QStringView passwordWithoutScheme(QStringView cell)
{
    const QStringView word = cell.left(cell.indexOf(u' '));
    const qsizetype at = word.lastIndexOf(u'@');
    if (at < 0 || word.contains(u":/") || word.contains(u"mailto:", Qt::CaseInsensitive) ||
        !startsWithHost(word.sliced(at + 1)))
        return {};
    return passwordIn(word, false);
}

/// `cell` is a view into the text of `masked`. Cells must be passed from left to right.
void maskCell(Splicer &masked, QStringView cell, bool isOneUrl)
{
    const auto mask = [&](QStringView password) {
        if (!password.isEmpty())
            masked.replace(password, passwordMask);
    };
    if (!cell.contains(u'@'))
        return;
    mask(passwordWithoutScheme(cell));
    for (qsizetype i = 0; i < cell.size(); ++i) {
        if (!isSlash(cell[i]) || (i == 0 ? !cell.startsWith(u"//") : cell[i - 1] != u':'))
            continue;
        // In ssh://git@host the user name is not a secret.
        const bool isWeb = i == 0 || cell.first(i).endsWith(u"http:", Qt::CaseInsensitive) ||
                           cell.first(i).endsWith(u"https:", Qt::CaseInsensitive);
        while (i < cell.size() && isSlash(cell[i]))
            ++i;
        if (isWeb)
            mask(tokenIn(cell.sliced(i), isOneUrl));
        mask(passwordIn(cell.sliced(i), std::exchange(isOneUrl, false)));
    }
}

} // namespace

bool hasMaskedPassword(QStringView url)
{
    static const QString masked = passwordMask.toString() + u'@';
    const qsizetype mask = url.indexOf(masked);
    return mask > 0 && (url[mask - 1] == u':' || isSlash(url[mask - 1]));
}

QString displayUrl(const QString &typed)
{
    const QStringView url = trimTyped(typed);
    if (url.size() == typed.size() && !url.contains(u'@'))
        return typed;
    Splicer masked(url);
    maskCell(masked, url, true);
    return masked.finish();
}

QString maskPasswords(const QString &text, QChar separator)
{
    if (!text.contains(u'@'))
        return text;
    Splicer masked(text);
    for (QStringView rest = text; !rest.isEmpty();) {
        bool quoted = false;
        const auto *end = std::ranges::find_if(rest, [&](QChar c) {
            quoted = quoted != (c == u'"');
            return isLineEnd(c) || c == u'\t' || (c == separator && !quoted);
        });
        maskCell(masked, trimTyped(QStringView(rest.begin(), end)), false);
        rest = rest.mid(end - rest.begin() + 1);
    }
    return masked.finish();
}

} // namespace batchfetch
