#include "base/masking.h"

#include "base/secret_headers.h"
#include "base/url/password.h"

namespace batchfetch {
namespace {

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

} // namespace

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

void maskEchoedHeaders(QList<Header> &received, const QList<Header> &sent)
{
    // A short value would be found in harmless headers by chance.
    constexpr qsizetype shortestUniqueValue = 8;
    for (const Header &own : sent) {
        if (!isSecretRequestHeader(own))
            continue;
        for (Header &header : received) {
            const bool repeatsIt =
                own.value.size() >= shortestUniqueValue
                    ? header.value.contains(own.value)
                    : header.value == own.value && header.name.compare(own.name, Qt::CaseInsensitive) == 0;
            // An API answers with the Content-Type that it was sent.
            if (repeatsIt && header.name != "content-type")
                header.value = passwordMask.toLatin1();
        }
    }
}

void maskSecrets(FetchResult &result)
{
    // These have no login of their own, but may hold another URL in their query.
    for (QString *text : {&result.finalUrl, &result.fragment, &result.message})
        *text = maskedText(*text);
    for (Redirect &redirect : result.redirects)
        redirect.url = maskedText(redirect.url);
    for (Header &header : result.headers)
        maskHeader(header);
}

} // namespace batchfetch
