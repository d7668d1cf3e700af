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
    return std::any_of(text.begin(), text.end(), isGap);
}

bool startsWithPort(QStringView text)
{
    const auto *end = std::find_if_not(text.begin(), text.end(), isAsciiDigit);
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
        const QStringView host(name.begin(), std::find_if(name.begin(), name.end(), isGap));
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
        return std::all_of(name.begin(), name.end(),
                           [&](QChar c) { return isAsciiLetter(c) || isAsciiDigit(c) || marks.contains(c); });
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

/// Copies a text and masks the passwords in its cells, which must be passed from left to right.
class Masker {
public:
    explicit Masker(QStringView text) : m_rest(text) {}

    void maskCell(QStringView cell, bool isOneUrl)
    {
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
    QString result() { return m_masked.append(m_rest); }

private:
    void mask(QStringView password)
    {
        if (password.isEmpty() || password.begin() < m_rest.begin())
            return;
        m_masked.append(QStringView(m_rest.begin(), password.begin())).append(passwordMask);
        m_rest = QStringView(password.end(), m_rest.end());
    }

    QStringView m_rest;
    QString m_masked;
};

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
    Masker masker(url);
    masker.maskCell(url, true);
    return masker.result();
}

QString maskPasswords(const QString &text, QChar separator)
{
    if (!text.contains(u'@'))
        return text;
    Masker masker(text);
    for (QStringView rest = text; !rest.isEmpty();) {
        bool quoted = false;
        const auto *end = std::find_if(rest.begin(), rest.end(), [&](QChar c) {
            quoted = quoted != (c == u'"');
            return isLineEnd(c) || c == u'\t' || (c == separator && !quoted);
        });
        masker.maskCell(trimTyped(QStringView(rest.begin(), end)), false);
        rest = rest.mid(end - rest.begin() + 1);
    }
    return masker.result();
}

} // namespace batchfetch
