#include "list/own_export.h"

#include "list/typed_line.h"
#include "url/web_url.h"

#include <QJsonArray>
#include <QJsonObject>

namespace batchfetch {
namespace {

// These belong to a format that has been released, so they do not follow the registry or a translation.
constexpr QStringView exportedResults =
    u"index,url,verdict,outcome,status,first_status,final_url,redirects,"
    "redirect_chain,content_type,bytes,truncated,start_ms,time_ms,attempts,message";
constexpr QStringView exportedDryRun = u"index,url,request_url,message";
constexpr QStringView markOfCutLine = u"The text after the URL was left out.";

/// An export's `url` is the whole line as typed, of which only the start may have been fetched. What was
/// requested first tells. A row that was never sent, or lost those columns, has only the mark in its message.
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

QString firstGiven(const QStringList &texts)
{
    const auto found = std::find_if_not(texts.begin(), texts.end(), std::mem_fn(&QString::isEmpty));
    return found == texts.end() ? QString() : *found;
}

} // namespace

std::optional<OwnExport> OwnExport::recognise(const QStringList &names)
{
    const bool dryRun = names.contains(u"index") && names.contains(u"request_url");
    const bool results = names.contains(u"verdict") && names.contains(u"outcome");
    if (!names.contains(u"url") || (!dryRun && !results))
        return std::nullopt;
    OwnExport found;
    for (const QStringView name : (results ? exportedResults : exportedDryRun).tokenize(u','))
        found.m_results.append(names.indexOf(name));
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
    // A chain is "301 URL > 302 URL".
    const QString requested =
        firstGiven({cells.value(m_requestUrl), cells.value(m_redirectChain).section(u' ', 1, 1),
                    cells.value(m_finalUrl)});
    return rowAsFetched(url, requested, cells.value(m_message));
}

ListRow rowOfJsonExport(const QJsonObject &object)
{
    const QString requested =
        firstGiven({object[u"request_url"].toString(), object[u"redirect_chain"][0][u"url"].toString(),
                    object[u"final_url"].toString()});
    return rowAsFetched(object[u"url"].toString(), requested, object[u"message"].toString());
}

} // namespace batchfetch
