#include "checks/page/link_search.h"

#include "base/masking.h"
#include "base/text.h"
#include "base/url/password.h"

#include <QCborArray>
#include <QRegularExpression>

#include <array>

namespace batchfetch {
namespace {

constexpr int maxLinkTextLength = 200;
/// A long base URL makes every relative link long too.
constexpr qsizetype maxCharactersOfLinks = 32'000'000;

/// Returns what mainLinkOf() leaves out, and a visitor's browser loads too.
QString furtherResourceOf(const HtmlTag &tag)
{
    static const QRegularExpression loaded(QStringLiteral(R"(\b(?:icon|manifest|preload|modulepreload)\b)"),
                                           QRegularExpression::CaseInsensitiveOption);
    const QStringView name = tag.name();
    if (name == u"link")
        return tag[u"rel"].contains(loaded) ? tag[u"href"] : QString();
    if (name == u"input")
        return tag[u"src"];
    return name == u"video" ? tag[u"poster"] : name == u"object" ? tag[u"data"] : QString();
}

/// Removes the dot segments, so that a link reads the same from every folder. An empty fragment goes too.
QString tidied(QString url)
{
    if (const auto parsed = url.contains(u"/.") ? parseUrl(url) : Problem();
        parsed && parsed->credentials.isEmpty())
        url = parsed->origin() + parsed->pathAndQuery + fragmentOf(url);
    url.chop(url.indexOf(u'#') == url.size() - 1 ? 1 : 0);
    return url.contains(u'@') ? displayUrl(url) : url;
}

} // namespace

QString mainLinkOf(const HtmlTag &tag)
{
    constexpr std::array<QStringView, 9> loading{u"img",   u"script", u"iframe", u"frame", u"video",
                                                 u"audio", u"source", u"track",  u"embed"};
    const QStringView name = tag.name();
    if (name == u"a" || name == u"area" ||
        (name == u"link" && tag[u"rel"].contains(u"stylesheet", Qt::CaseInsensitive)))
        return tag[u"href"];
    return std::ranges::find(loading, name) == loading.end() ? QString() : tag[u"src"];
}

// Run files hold this format: the two counts, and then the three fields of each link, as a CBOR array.
QByteArray PageLinks::pack() const
{
    QCborArray array{qint64{nonWeb}, qint64{withinPage}};
    for (const PageLink &link : links)
        array << link.url << link.text << link.isEmbedded;
    return qCompress(array.toCborValue().toCbor(), 1);
}

PageLinks PageLinks::unpack(const QByteArray &packed)
{
    const QCborArray array = QCborValue::fromCbor(qUncompress(packed)).toArray();
    PageLinks page{.nonWeb = qint32(array.at(0).toInteger()), .withinPage = qint32(array.at(1).toInteger())};
    for (qsizetype at = 2; at + 2 < array.size(); at += 3)
        page.links.append({array.at(at).toString(), array.at(at + 1).toString(), array.at(at + 2).toBool()});
    return page;
}

PageLinks LinkSearch::finish(const WebUrl &url, const Markup &markup, const PageAnchors *anchors)
{
    endHyperlink();
    const WebUrl base = markup.baseOn(url);
    const bool isOwnBase = base.origin() == url.origin() && base.pathAndQuery == url.pathAndQuery;
    PageLinks page;
    qsizetype characters = 0;
    for (PageLink &link : m_links) {
        const QString &reference = link.url;
        if (reference == u"#" || reference.startsWith(u"data:", Qt::CaseInsensitive))
            continue;
        if (!schemeOf(QStringView(reference).left(40)).isEmpty() && !isMeantForTheWeb(reference)) {
            ++page.nonWeb;
        } else if (reference.startsWith(u'#') && isOwnBase &&
                   (!anchors || anchors->has(anchorNamedBy(reference)))) {
            ++page.withinPage;
        } else {
            link.url = tidied(absoluteUrl(base, reference));
            link.text = maskedText(link.text);
            page.isComplete = (characters += link.url.size()) <= maxCharactersOfLinks;
            if (!page.isComplete)
                break;
            page.links.append(std::move(link));
        }
    }
    return page;
}

void LinkSearch::open(const HtmlTag &tag)
{
    const QStringView name = tag.name();
    m_templates += name == u"template" ? 1 : 0;
    if (m_templates > 0)
        return;
    if (m_hyperlink >= 0 && !HtmlParser::isInline(name))
        m_text.add(u" ");
    const bool isPage = name == u"a" || name == u"area" || name == u"iframe" || name == u"frame";
    const qsizetype link = add(mainLinkOf(tag), !isPage);
    add(furtherResourceOf(tag), name != u"object");
    if (name == u"a") {
        endHyperlink();
        m_hyperlink = link;
        m_label = tag[u"aria-label"].isEmpty() ? tag[u"title"] : tag[u"aria-label"];
    } else if (name == u"img" || name == u"area" || name == u"source") {
        const QString alternative = tag[u"alt"];
        offerText(link, alternative);
        m_label = alternative.isEmpty() ? m_label : alternative;
        addSourceSet(tag[u"srcset"]);
    }
}

void LinkSearch::close(QStringView name)
{
    if (name == u"template")
        m_templates = std::max(0, m_templates - 1);
    else if (name == u"a")
        endHyperlink();
}

void LinkSearch::text(QStringView text)
{
    if (m_hyperlink >= 0)
        m_text.add(text);
}

qsizetype LinkSearch::add(const QString &reference, bool isEmbedded)
{
    const QString trimmed = reference.trimmed();
    if (trimmed.isEmpty())
        return -1;
    const qsizetype position = m_positions.value(trimmed, m_links.size());
    if (position == m_links.size()) {
        m_positions.insert(trimmed, position);
        m_links.append({trimmed, {}, true});
    }
    m_links[position].isEmbedded = m_links[position].isEmbedded && isEmbedded;
    return position;
}

/// A URL may contain commas, so only one at its end or after its descriptors ends a candidate.
void LinkSearch::addSourceSet(QStringView set)
{
    static const QRegularExpression candidate(QStringLiteral(R"([\s,]*+(\S*[^\s,])(?:,++|\s[^,]*+)?)"));
    if (set.isEmpty())
        return;
    for (const QRegularExpressionMatch &match : candidate.globalMatch(set.toString()))
        add(match.captured(1), true);
}

void LinkSearch::offerText(qsizetype link, const QString &text)
{
    if (link >= 0 && m_links[link].text.isEmpty())
        m_links[link].text = FactText::of(text, maxLinkTextLength);
}

void LinkSearch::endHyperlink()
{
    offerText(std::exchange(m_hyperlink, -1), m_text.isEmpty() ? m_label : m_text.text());
    m_text = {};
}

} // namespace batchfetch
