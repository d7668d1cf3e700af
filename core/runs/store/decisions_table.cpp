#include "runs/store/tables.h"

#include "base/url/web_url.h"

#include <QJsonObject>

namespace batchfetch {

QJsonObject storedDecision(const Decision &decision)
{
    QJsonObject json;
    if (decision.accepted) {
        json[u"accepted_status"] = decision.accepted->status;
        json[u"accepted_cause"] = decision.accepted->cause;
    }
    if (decision.keepsUrl)
        json[u"keeps_url"] = true;
    for (const auto &[key, text] :
         {std::pair(u"replacement", decision.replacement.url),
          std::pair(u"replacement_title", decision.replacement.title),
          std::pair(u"replacement_doubt", decision.replacement.doubt),
          std::pair(u"accepted_target", decision.accepted.value_or(AcceptedResult()).target),
          std::pair(u"note", decision.note)}) {
        if (!text.isEmpty())
            json[QStringView(key)] = text;
    }
    return json;
}

Decision decisionFrom(const QJsonObject &json)
{
    Decision decision{.note = json[u"note"].toString(), .keepsUrl = json[u"keeps_url"].toBool()};
    if (json.contains(u"accepted_status"))
        decision.accepted =
            AcceptedResult{json[u"accepted_status"].toInt(), json[u"accepted_cause"].toString(),
                           json[u"accepted_target"].toString()};
    // A run file is untrusted, and this text will be written into the user's list.
    if (const QString url = linkTo(json[u"replacement"].toString()); !url.isEmpty()) {
        decision.replacement = {url, json[u"replacement_title"].toString(),
                                json[u"replacement_doubt"].toString()};
    }
    return decision;
}

Decisions readDecisions(Database &database)
{
    Decisions decisions;
    if (!hasTable(database, u"decisions"))
        return decisions;
    Statement select(database, QStringLiteral("SELECT url, decision FROM decisions"));
    for (select.run(); select.next();)
        decisions.insert(select.text(0), decisionFrom(parseStored(database, select.text(1)).object()));
    return decisions;
}

void writeDecisions(Database &database, const Decisions &decisions)
{
    Statement insert(database,
                     QStringLiteral("INSERT OR REPLACE INTO decisions (url, decision) VALUES (?, ?)"));
    Statement remove(database, QStringLiteral("DELETE FROM decisions WHERE url = ?"));
    for (const auto &[url, decision] : decisions.asKeyValueRange())
        decision == Decision() ? remove.run({url}) : insert.run({url, toStored(storedDecision(decision))});
}

} // namespace batchfetch
