#include "lists/formats/own_export.h"

#include "base/url/web_url.h"
#include "lists/formats/typed_line.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace batchfetch {
namespace {

// These belong to a format that has been released, so they do not follow the registry or a translation.
constexpr QStringView exportedResults =
    u"index,url,verdict,outcome,status,first_status,final_url,redirects,"
    "redirect_chain,content_type,bytes,truncated,start_ms,time_ms,attempts,message";
constexpr QStringView exportedComparison = u"change,previous_verdict,previous_status,previous_final_url";
constexpr QStringView exportedOnRequest =
    u"fetched_at,failing_since,cause,address,dns_ms,connect_ms,first_byte_ms,cert_expires,cert_issuer,"
    "page_title,page_h1,page_description,page_canonical,page_robots,page_indexable,found_at,updated_url";
constexpr QStringView exportedDryRun = u"index,url,request_url,message";
constexpr QStringView markOfCutLine = u"The text after the URL was left out.";

/// A user may have columns of these names too, so they are ours only together, and with our values.
QList<qsizetype> comparisonColumns(const QStringList &names, const QList<QStringList> &sample)
{
    QList<qsizetype> columns;
    for (const QStringView name : exportedComparison.tokenize(u','))
        columns.append(names.indexOf(name));
    static const QRegularExpression ourValues(QStringLiteral(
        R"(\A(broke|fixed|changed|new|same)?,(ok|redirected|broken|mismatch|unsure)?,(\d{3}(\.0)?)?,(http.*)?\z)"));
    const auto isOurs = [&](const QStringList &cells) {
        QStringList values;
        for (const qsizetype column : std::as_const(columns))
            values.append(cells.value(column).trimmed());
        return ourValues.match(values.join(u',')).hasMatch();
    };
    return !columns.contains(-1) && std::all_of(sample.begin(), sample.end(), isOurs) ? columns
                                                                                      : QList<qsizetype>();
}

QString noticeOfKeptColumns(QStringList kept)
{
    const QList<QStringView> ours = exportedOnRequest.split(u',');
    kept.removeIf([&](const QString &name) { return !ours.contains(name) && !name.startsWith(u"header:"); });
    if (kept.isEmpty())
        return {};
    return Text::
        tr("Kept as they were, since they may be your own: %1. Fresh values have result_ before the name.")
            .arg(excerpt(kept.join(u", ")));
}

} // namespace

std::optional<OwnExport> OwnExport::recognise(const QStringList &names, const QList<QStringList> &sample)
{
    const bool dryRun = names.contains(u"index") && names.contains(u"request_url");
    const bool results = names.contains(u"verdict") && names.contains(u"outcome");
    if (!names.contains(u"url") || (!dryRun && !results))
        return std::nullopt;
    OwnExport found;
    for (const QStringView name : (results ? exportedResults : exportedDryRun).tokenize(u','))
        found.m_results.append(names.indexOf(name));
    if (results)
        found.m_results += comparisonColumns(names, sample);
    found.m_notice = noticeOfOwnExport();
    appendSentence(found.m_notice, noticeOfKeptColumns(names));
    const auto ours = [&](QStringView name) {
        return found.isResult(names.indexOf(name)) ? names.indexOf(name) : -1;
    };
    found.m_requestUrl = ours(u"request_url");
    found.m_redirectChain = ours(u"redirect_chain");
    found.m_finalUrl = ours(u"final_url");
    found.m_message = ours(u"message");
    return found;
}

ListRow OwnExport::row(const QString &url, const QStringList &cells) const
{
    const QString requested = m_requestUrl >= 0
                                  ? cells.value(m_requestUrl)
                                  : firstRequested(cells.value(m_redirectChain), cells.value(m_finalUrl));
    return rowAsFetched(url, requested, cells.value(m_message));
}

QString noticeOfOwnExport()
{
    return Text::tr("This is a BatchFetch export, so its old results are left out.");
}

ListRow rowAsFetched(const QString &typed, const QString &requested, QStringView message)
{
    ListRow whole{typed, typed, {}};
    const ListRow cut = rowOfLine(typed);
    if (cut.url == typed)
        return whole;
    const auto wasRequested = [&](const QString &text) {
        const auto url = parseUrl(text);
        return url && url->asSent() == requested;
    };
    const bool cutFits = wasRequested(cut.url);
    const bool wasCut = cutFits != wasRequested(typed) ? cutFits : message.contains(markOfCutLine);
    return wasCut ? cut : whole;
}

QString firstRequested(const QString &redirectChain, const QString &finalUrl)
{
    // A chain is "301 URL > 302 URL".
    const QString first = redirectChain.section(u' ', 1, 1, QString::SectionSkipEmpty);
    return first.isEmpty() ? finalUrl : first;
}

QString chainOfJsonExport(const QJsonArray &hops)
{
    const QJsonValue first = hops.at(0);
    return hops.isEmpty() ? QString()
                          : QString::number(first[u"status"].toInt()) + u' ' + first[u"url"].toString();
}

ListRow rowOfJsonExport(const QJsonObject &object)
{
    const QString requested = object[u"request_url"].toString(firstRequested(
        chainOfJsonExport(object[u"redirect_chain"].toArray()), object[u"final_url"].toString()));
    return rowAsFetched(object[u"url"].toString(), requested, object[u"message"].toString());
}

} // namespace batchfetch
