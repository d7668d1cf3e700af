#include "fetch/report/masking.h"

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

void maskSecrets(RowRecord &record)
{
    FetchResult &facts = record.facts;
    // These have no login of their own, but may hold another URL in their query.
    for (QString *text : {&facts.finalUrl, &facts.fragment, &facts.message, &record.judgement.message})
        *text = maskedText(*text);
    for (Redirect &redirect : facts.redirects)
        redirect.url = maskedText(redirect.url);
    for (Header &header : facts.headers)
        maskHeader(header);
    if (!record.page)
        return;
    PageFacts page = *record.page;
    for (QString *text : {&page.title, &page.h1, &page.description, &page.canonical})
        *text = maskedText(*text);
    if (page != *record.page)
        record.page = std::make_shared<PageFacts>(std::move(page));
}

} // namespace batchfetch
