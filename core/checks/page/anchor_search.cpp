#include "checks/page/anchor_search.h"

#include "base/http.h"
#include "base/text.h"
#include "checks/record.h"

#include <QCborArray>
#include <QRegularExpression>
#include <QUrl>

#include <numeric>

namespace batchfetch {
namespace {

constexpr qsizetype maxSuggestedLength = 100;
// GitHub and sites like it put this before each id in a user's text, and a script finds the element.
constexpr QStringView userContentPrefix = u"user-content-";

QString percentDecoded(const QString &text)
{
    return text.contains(u'%') ? QUrl::fromPercentEncoding(text.toUtf8()) : text;
}

QString withoutUserContentPrefix(const QString &name)
{
    return name.mid(name.startsWith(userContentPrefix) ? userContentPrefix.size() : 0);
}

qsizetype editDistance(QStringView one, QStringView other)
{
    QVarLengthArray<qsizetype, maxSuggestedLength + 1> costs(other.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const QChar c : one) {
        qsizetype diagonal = costs[0]++;
        for (qsizetype at = 1; at <= other.size(); ++at) {
            const qsizetype replaced = diagonal + (c == other[at - 1] ? 0 : 1);
            diagonal = std::exchange(costs[at], std::min({replaced, costs[at] + 1, costs[at - 1] + 1}));
        }
    }
    return costs.back();
}

/// Returns how many edits the ids are apart, ignoring case and punctuation, or nothing if they are not alike.
std::optional<qsizetype> distanceIfAlike(QString wanted, QString id)
{
    constexpr qsizetype minStemLength = 4;
    for (QString *text : {&wanted, &id})
        *text = text->toCaseFolded().removeIf([](QChar c) { return !c.isLetterOrNumber(); });
    const auto [shorter, longer] = wanted.size() < id.size() ? std::pair(wanted, id) : std::pair(id, wanted);
    const qsizetype added = longer.size() - shorter.size();
    if (shorter.size() >= std::max(minStemLength, added) && longer.contains(shorter))
        return added;
    const qsizetype allowed = std::min<qsizetype>(4, longer.size() / 3);
    const qsizetype distance = added > allowed ? added : editDistance(wanted, id);
    return distance <= allowed && !shorter.isEmpty() ? std::optional(distance) : std::nullopt;
}

} // namespace

QString anchorNamedBy(const QString &fragment)
{
    // These are the top, routes, parameters, text fragments, marks of sharing services, and line numbers.
    static const QRegularExpression isNoAnchor(
        QStringLiteral(
            R"(\Atop\z|\A[!?.]|[/=]|:~:|\A(?:(?:L|lines?-?)\d+(?:C\d+)?(?:[-:,]L?\d+(?:C\d+)?)*|\d+-\d+)\z)"),
        QRegularExpression::CaseInsensitiveOption);
    const QString anchor = percentDecoded(fragment.mid(1));
    return anchor.isEmpty() || isNoAnchor.match(anchor).hasMatch() ? QString() : anchor;
}

QString anchorOf(const FetchResult &response)
{
    const auto isRefresh = [](const Redirect &hop) { return isSuccessStatus(hop.status); };
    // Unlike an HTTP redirect, a refresh does not pass on the fragment.
    if (response.fragment.isEmpty() && std::ranges::any_of(response.redirects, isRefresh))
        return {};
    return anchorNamedBy(finalFragment(response));
}

// Run files hold this format.
QByteArray PageAnchors::pack() const
{
    return qCompress(QCborArray::fromStringList(m_ids).toCborValue().toCbor(), 1);
}

PageAnchors PageAnchors::unpack(const QByteArray &packed)
{
    PageAnchors anchors;
    for (const auto &id : QCborValue::fromCbor(qUncompress(packed)).toArray())
        anchors.add(id.toString());
    return anchors;
}

void PageAnchors::add(const QString &id)
{
    if (id.isEmpty())
        return;
    m_ids.append(id);
    const QString shown = withoutUserContentPrefix(percentDecoded(id));
    m_names << id << shown;
    if (id.startsWith(userContentPrefix))
        m_foldedNames.insert(shown.toCaseFolded());
}

bool PageAnchors::has(const QString &anchor) const
{
    const QString name = withoutUserContentPrefix(anchor);
    return anchor.isEmpty() || m_names.contains(anchor) || m_names.contains(name) ||
           m_foldedNames.contains(name.toCaseFolded());
}

QString PageAnchors::describeIfMissing(const QString &anchor) const
{
    if (has(anchor))
        return {};
    const QString nearest = nearestTo(anchor);
    return Text::tr("The page has no anchor #%1.").arg(excerpt(anchor, 100)) + u' ' +
           (nearest.isEmpty() ? Text::tr("Correct the link, unless a script adds the anchor.")
                              : Text::tr("Did you mean #%1?").arg(printable(nearest)));
}

QString PageAnchors::nearestTo(const QString &anchor) const
{
    // A page may be asked for many missing anchors.
    constexpr qsizetype maxCompared = 1000;
    QString nearest;
    qsizetype shortest = 0;
    for (const QString &id : m_ids.mid(0, anchor.size() > maxSuggestedLength ? 0 : maxCompared)) {
        const QString shown = withoutUserContentPrefix(percentDecoded(id));
        const auto distance =
            shown.size() > maxSuggestedLength ? std::nullopt : distanceIfAlike(anchor, shown);
        if (distance && (nearest.isEmpty() || *distance < shortest)) {
            nearest = shown;
            shortest = *distance;
        }
    }
    return nearest;
}

void AnchorSearch::open(const HtmlTag &tag)
{
    anchors.add(tag[u"id"]);
    if (tag.name() == u"a")
        anchors.add(tag[u"name"]);
}

} // namespace batchfetch
