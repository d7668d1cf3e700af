#include "base/masking.h"

#include "base/url/password.h"

#include <QRegularExpression>
#include <QUrl>

#include <algorithm>
#include <array>
#include <string_view>

namespace batchfetch {
namespace {

// A shorter secret would be found in harmless text by chance.
constexpr qsizetype minUniqueLength = 8;

/// Judges by the header's name, which must be in lower case, and by the form of its value.
bool isSecretResponseHeader(const Header &header)
{
    using namespace std::string_view_literals;
    constexpr std::array secretWords{"auth"sv, "cookie"sv, "credential"sv, "csrf"sv,  "jwt"sv,
                                     "key"sv,  "-pass"sv,  "passw"sv,      "pwd"sv,   "secret"sv,
                                     "sess"sv, "-sid"sv,   "signature"sv,  "token"sv, "xsrf"sv};
    // These have one of those words in their names, but hold no secret, and help to explain a response.
    constexpr std::array publicNames{"access-control-"sv, "-authenticate"sv, "cache-key"sv,
                                     "-side"sv,           "public-key"sv,    "surrogate-key"sv};
    const auto isInName = [name = std::string_view(header.name.constData(), header.name.size())](
                              std::string_view word) { return name.find(word) != std::string_view::npos; };
    const bool isJsonWebToken = header.value.startsWith("eyJ") && header.value.count('.') == 2;
    return isJsonWebToken || ((std::ranges::any_of(secretWords, isInName) ||
                               header.value.startsWith("Bearer ") || header.value.startsWith("Basic ")) &&
                              std::ranges::none_of(publicNames, isInName));
}

void maskHeader(Header &header)
{
    auto &[name, value] = header;
    const QByteArray mask = passwordMask.toLatin1();
    if (name == "set-cookie") {
        const qsizetype end = value.contains(';') ? value.indexOf(';') : value.size();
        const qsizetype start = value.first(end).indexOf('=') + 1;
        value.replace(start, end - start, mask);
    } else if (isSecretResponseHeader(header)) {
        value = mask;
    } else if (value.contains('@')) {
        value = maskedText(QString::fromLatin1(value)).toLatin1();
    }
}

/// Sites also keep words, dates and their last page in cookies, which would be masked all over the results.
bool mayBeSecret(const QNetworkCookie &cookie)
{
    static const QRegularExpression secretName(QStringLiteral("sess|auth|token|login|secret|key|sid|^id$"),
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression token(QStringLiteral(R"(\A(?!/|https?[:%])(?=.*\d)(?=.*[A-Za-z]).{12})"));
    static const QRegularExpression plainWordOrNumber(QStringLiteral(R"(\A([A-Z]?[a-z]{1,11}|\d{1,11})\z)"));
    if (cookie.value().size() < minUniqueLength)
        return false;
    const QString value = QString::fromLatin1(cookie.value());
    return value.contains(token) ||
           ((cookie.isHttpOnly() || QString::fromLatin1(cookie.name()).contains(secretName)) &&
            !value.contains(plainWordOrNumber));
}

qsizetype startOfParameters(QStringView url)
{
    return std::ranges::find_if(url, [](QChar c) { return c == u'?' || c == u';' || c == u'#'; }) -
           url.begin();
}

} // namespace

bool isSecretRequestHeader(const Header &header)
{
    static const QByteArrayList harmless{
        "accept", "accept-charset", "accept-encoding", "accept-language", "cache-control",
        "dnt",    "pragma",         "range",           "referer",         "user-agent"};
    return !harmless.contains(header.name.toLower());
}

bool hasSecrets(const FetchOptions &options)
{
    return !options.credentials.isEmpty() || std::ranges::any_of(options.headers, isSecretRequestHeader);
}

QString maskedText(const QString &text)
{
    return text.contains(u'@') && text.contains(u"://") ? maskPasswords(text) : text;
}

QStringList maskedCells(QStringList cells, qsizetype urlColumn)
{
    for (qsizetype column = 0; column < cells.size(); ++column) {
        // With a slash, me:pw@host/a is a URL, while owner:me@example.com is a note.
        if (column == urlColumn || cells[column].contains(u'/'))
            cells[column] = maskPasswords(cells[column]);
    }
    return cells;
}

QStringList secretValuesOf(const FetchOptions &options)
{
    static const QRegularExpression separator(QStringLiteral(R"([\s;]+(?:[\w.-]+=(?=[^=]))?)"));
    QStringList values{QString::fromLatin1(options.credentials.toUtf8().toBase64()),
                       options.credentials.section(u':', 1)};
    // A page may show the token of "Bearer TOKEN" or the value of one cookie alone.
    for (const Header &header : options.headers) {
        if (isSecretRequestHeader(header))
            values += QString(u' ' + QString::fromUtf8(header.value)).split(separator);
    }
    for (const QNetworkCookie &cookie : options.cookies) {
        if (mayBeSecret(cookie))
            values.append(QString::fromUtf8(cookie.value()));
    }
    values.removeIf([](const QString &value) { return value.size() < minUniqueLength; });
    for (const QString &value : QStringList(values))
        values.append(QString::fromLatin1(QUrl::toPercentEncoding(value)));
    values.removeDuplicates();
    return values;
}

QString withoutSecretValues(QString text, const QStringList &secrets)
{
    for (const QString &secret : secrets) {
        if (text.contains(secret))
            text.replace(secret, passwordMask.toString());
    }
    return text;
}

QString withMaskedParameters(const QString &url, const QStringList &secrets, const QString &typed)
{
    const qsizetype start = startOfParameters(url);
    QString parameters = url.sliced(start);
    for (const QString &secret : secrets) {
        if (parameters.contains(secret) && !typed.contains(secret))
            parameters.replace(secret, passwordMask.toString());
    }
    return url.first(start) + parameters;
}

QString MaskedLinks::mask(const QString &url)
{
    QString masked = withMaskedParameters(url, m_secrets);
    if (masked.contains(passwordMask)) {
        const std::lock_guard lock(m_mutex);
        m_parameters.insert(masked, url.sliced(startOfParameters(url)));
    }
    return masked;
}

std::optional<QString> MaskedLinks::unmask(const QString &link, const QString &url) const
{
    const QStringView masked = QStringView(link).sliced(startOfParameters(link));
    if (!masked.contains(passwordMask))
        return url;
    const std::lock_guard lock(m_mutex);
    const auto parameters = m_parameters.constFind(link);
    if (parameters == m_parameters.cend())
        return std::nullopt;
    return url.chopped(masked.size()) + *parameters;
}

void maskEchoedHeaders(QList<Header> &received, const FetchOptions &sent, const QStringList &secrets)
{
    for (const Header &own : sent.headers) {
        if (!isSecretRequestHeader(own))
            continue;
        for (Header &header : received) {
            const bool isEchoed =
                own.value.size() >= minUniqueLength
                    ? header.value.contains(own.value)
                    : header.value == own.value && header.name.compare(own.name, Qt::CaseInsensitive) == 0;
            // An API often responds with the Content-Type of the request, which is not a secret.
            if (isEchoed && header.name != "content-type")
                header.value = passwordMask.toLatin1();
        }
    }
    for (const QString &secret : secrets) {
        const QByteArray bytes = secret.toUtf8();
        for (Header &header : received) {
            if (header.value.contains(bytes) && header.name != "content-type")
                header.value.replace(bytes, passwordMask.toLatin1());
        }
    }
}

void maskSecrets(FetchResult &result)
{
    // The login has been removed from these already, but their query may contain another URL that has one.
    for (QString *text : {&result.finalUrl, &result.fragment, &result.message})
        *text = maskedText(*text);
    for (Redirect &redirect : result.redirects)
        redirect.url = maskedText(redirect.url);
    for (Header &header : result.headers)
        maskHeader(header);
}

} // namespace batchfetch
