#include "runs/store/tables.h"

#include <QJsonArray>
#include <QJsonObject>

namespace batchfetch {

QVariant storedRowLinks(const std::optional<RowLinks> &links, const QStringList &pages)
{
    if (!links)
        return {};
    QJsonObject json;
    json[u"count"] = links->pageCount;
    if (!links->text.isEmpty())
        json[u"text"] = links->text;
    if (!pages.isEmpty())
        json[u"pages"] = QJsonArray::fromStringList(pages);
    for (const auto &[key, flag] :
         {std::pair(u"embedded", links->isEmbedded), std::pair(u"public", links->isFromPublicServer),
          std::pair(u"fills_list", links->fillsList)}) {
        if (flag)
            json[QStringView(key)] = true;
    }
    return toStored(json);
}

void readRowLinks(Database &database, const QString &stored, Row &row)
{
    if (stored.isEmpty())
        return;
    const QJsonObject json = parseStored(database, stored).object();
    row.links = {json[u"text"].toString(),   json[u"count"].toInt(),   {},
                 json[u"embedded"].toBool(), json[u"public"].toBool(), json[u"fills_list"].toBool()};
    row.linkingPages = textsOf(json[u"pages"].toArray());
}

void writeLinkRecords(Database &database, int run, const QList<std::shared_ptr<const RowRecord>> &records)
{
    if (std::ranges::none_of(records, [](const auto &record) { return record->links != nullptr; }))
        return;
    Statement insert(database,
                     QStringLiteral("INSERT OR REPLACE INTO page_links VALUES (?, ?, ?, ?, ?, ?, ?)"));
    for (const auto &record : records) {
        if (const auto &links = record->links) {
            insert.run({run, qint64{record->facts.index + 1}, verdictName(links->judgement.verdict),
                        links->judgement.message, links->cause, links->packedLinks, links->packedAnchors});
        }
    }
}

void readLinkRecords(Database &database, int run, QHash<qsizetype, RowRecord> &records)
{
    Statement select(database,
                     QStringLiteral("SELECT verdict, message, cause, links, anchors FROM page_links "
                                    R"(WHERE run = ? AND "index" = ?)"));
    for (RowRecord &record : records) {
        select.run({run, qint64{record.facts.index + 1}});
        if (const auto verdict = select.next() ? verdictNamed(select.text(0)) : std::nullopt) {
            record.links = std::make_shared<LinkRecord>(LinkRecord{select.value(3).toByteArray(),
                                                                   select.value(4).toByteArray(),
                                                                   {*verdict, select.text(1)},
                                                                   select.text(2)});
        }
    }
}

void dropLinkRecords(Database &database)
{
    database.execute(QStringLiteral("DELETE FROM page_links"));
}

} // namespace batchfetch
