#include "checks/content/content_reader.h"

#include "base/masking.h"
#include "base/text.h"

namespace batchfetch {

ContentReader::ContentReader(FetchResult response, ContentRules rules)
    : m_response(std::move(response)), m_rules(std::move(rules))
{
    if (m_rules.hashes || (m_rules.watches && !BodyType::of(m_response).isHtml))
        m_hash.emplace(QCryptographicHash::Sha256);
}

void ContentReader::read(QByteArrayView bytes)
{
    if (m_hash)
        m_hash->addData(bytes);
    if (!m_rules.extractions.isEmpty())
        m_response.body.append(
            bytes.first(std::min<qint64>(bytes.size(), PageReader::maxBytes - m_response.body.size())));
}

void ContentReader::finish(Page &page, Page::Extent received, bool isErrorPage)
{
    Content &content = page.content;
    // The hash covers even a body that is too large to be parsed.
    if (m_hash && received == Page::Extent::Complete && page.extent != Page::Extent::Undecoded)
        content.sha256 = QString::fromLatin1(m_hash->result().toHex());
    if (isErrorPage) {
        page.contentNote =
            m_rules.extractions.isEmpty() ? QString() : Text::tr("No values were taken from this page.");
        return;
    }
    if (!m_rules.extractions.isEmpty())
        extractValues(page);
    if (!m_rules.watches)
        return;
    if (!page.isHtml) {
        content.watchHash = content.sha256;
    } else if (page.extent == Page::Extent::Complete) {
        content.watchHash = QString::fromLatin1(m_mainText.hash().toHex());
        content.packedText = qCompress(masked(m_mainText.text()).toUtf8());
    }
    if (content.watchHash.isEmpty())
        appendSentence(page.contentNote, Text::tr("Cannot tell whether the content has changed: %1.")
                                             .arg(Page::whyIncomplete(page.extent)));
}

void ContentReader::extractValues(Page &page)
{
    if (page.extent == Page::Extent::Undecoded)
        m_response.body.clear();
    const auto values = Extraction::apply(m_rules.extractions, m_response, Page::whyIncomplete(page.extent));
    for (qsizetype index = 0; index < values.size(); ++index) {
        const QString &name = m_rules.extractions.at(index).name();
        if (values[index])
            page.content.values.insert(name, masked(*values[index]));
        else
            appendSentence(page.contentNote, Text::tr("The value of “%1” is not known: %2.")
                                                 .arg(excerpt(name, 40), values[index].problem().message));
    }
}

QString ContentReader::masked(QString text) const
{
    return maskedText(withoutSecretValues(std::move(text), m_rules.secrets));
}

} // namespace batchfetch
