#pragma once

#include <batchfetch/fetch_options.h>
#include <batchfetch/fetch_result.h>

#include <QHash>

#include <mutex>

namespace batchfetch {

/// Any header that the user adds may be a secret, except for a few such as Accept-Language.
bool isSecretRequestHeader(const Header &header);
/// Whether the options have a login or a secret header.
bool hasSecrets(const FetchOptions &options);

/// Replaces the password of each URL in the text with ***. A URL needs a scheme here, so that a note such as
/// "owner:me@example.com" stays as it is.
QString maskedText(const QString &text);
/// Masks the passwords in the user's cells. The cell at `urlColumn` counts as a URL even without a scheme.
QStringList maskedCells(QStringList cells, qsizetype urlColumn);
/// Masks passwords in URLs, the values of cookies, and headers that look like secrets.
void maskSecrets(FetchResult &result);
/// Returns the login and the values of cookies and secret headers, in the forms in which a page may repeat
/// them.
QStringList secretValuesOf(const FetchOptions &options);
/// Replaces each of those values in the text with ***.
QString withoutSecretValues(QString text, const QStringList &secrets);
/// Masks those values where a site passes them on in a parameter. A host or a path that is like a password is
/// left alone, and so is a value that is in the URL as the user has `typed` it.
QString withMaskedParameters(const QString &url, const QStringList &secrets, const QString &typed = {});
/// Masks each response header that repeats a secret request header, and the `secrets` in all others.
void maskEchoedHeaders(QList<Header> &received, const FetchOptions &sent, const QStringList &secrets);

/// Masks the secrets in links that are found on pages, and keeps what is needed to request those links, in
/// memory only. It is thread-safe.
class MaskedLinks {
public:
    explicit MaskedLinks(QStringList secrets) : m_secrets(std::move(secrets)) {}

    QString mask(const QString &url);
    [[nodiscard]] QString maskText(const QString &text) const { return withoutSecretValues(text, m_secrets); }
    /// `link` is from mask(), and `url` is the same but may have a login. Returns `url` with the original
    /// parameters, or nothing if the link was masked by another object.
    [[nodiscard]] std::optional<QString> unmask(const QString &link, const QString &url) const;

private:
    const QStringList m_secrets;
    mutable std::mutex m_mutex;
    /// The key is the whole link, so that no page can have a secret sent elsewhere by writing *** itself.
    QHash<QString, QString> m_parameters;
};

} // namespace batchfetch
