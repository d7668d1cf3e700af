#include "runs/store/tables.h"

#include "fetch/report/cells.h"

#include <QJsonObject>

namespace batchfetch {
namespace {

// forEachPartialRow() selects only the first ten of these.
constexpr QStringView recordColumns =
    uR"("index", verdict, status, final_url, fetched_at, attempts, more, headers, cause, redirect_chain, outcome, )"
    "first_status, bytes, truncated, start_ms, time_ms, message, address, dns_ms, connect_ms, "
    "first_byte_ms, cert_expires, cert_issuer, page_title, page_h1, page_description, page_canonical, "
    "page_robots, page_indexable";
// These follow recordColumns, and are not in format 1.
constexpr QStringView contentColumns = u"sha256, extracted, watch_hash";

std::optional<Outcome> outcomeNamed(const QString &name)
{
    for (int number = 0; number <= static_cast<int>(Outcome::Incomplete); ++number) {
        if (outcomeName(static_cast<Outcome>(number)) == name)
            return static_cast<Outcome>(number);
    }
    return std::nullopt;
}

QVariant storedTime(std::optional<std::chrono::milliseconds> time)
{
    return time ? qint64{time->count()} : QVariant();
}

std::optional<std::chrono::milliseconds> readTime(const Statement &row, int column)
{
    return row.isNull(column) ? std::nullopt : std::optional(std::chrono::milliseconds(row.number(column)));
}

/// Writes one header per line, as HTTP does. A value cannot contain a line feed.
QString headersToText(const QList<Header> &headers)
{
    QByteArray text;
    for (const Header &header : headers)
        text.append(header.name).append(": ").append(header.value).append('\n');
    return QString::fromUtf8(QByteArrayView(text));
}

QList<Header> headersFromText(const QByteArray &text)
{
    QList<Header> headers;
    headers.reserve(text.count('\n'));
    for (QByteArrayView rest = text; !rest.isEmpty();) {
        const QByteArrayView line(rest.begin(), std::ranges::find(rest, '\n'));
        rest = rest.sliced(std::min(rest.size(), line.size() + 1));
        if (const qsizetype colon = line.indexOf(": "); colon >= 0)
            headers.append({line.first(colon).toByteArray(), line.sliced(colon + 2).toByteArray()});
    }
    return headers;
}

/// This is the reverse of toText(). It relies on a requested URL having no spaces.
QList<Redirect> redirectsFromText(QStringView chain)
{
    QList<Redirect> redirects;
    for (const QStringView hop : chain.tokenize(QStringView(u" > "), Qt::SkipEmptyParts)) {
        const qsizetype space = hop.indexOf(u' ');
        redirects.append({hop.sliced(space + 1).toString(), hop.left(space).toInt()});
    }
    return redirects;
}

QJsonObject storedReview(const Review &review)
{
    QJsonObject json;
    json[u"decision"] = storedDecision(review.decision);
    json[u"accepted"] = review.isAccepted;
    json[u"verdict"] = verdictName(review.judgement.verdict);
    json[u"message"] = review.judgement.message;
    json[u"cause"] = review.cause;
    return json;
}

std::shared_ptr<const Review> reviewFrom(const QJsonObject &json)
{
    const auto verdict = verdictNamed(json[u"verdict"].toString());
    if (!verdict)
        return nullptr;
    return std::make_shared<const Review>(Review{decisionFrom(json[u"decision"].toObject()),
                                                 json[u"accepted"].toBool(),
                                                 {*verdict, json[u"message"].toString()},
                                                 json[u"cause"].toString()});
}

QJsonObject storedVisit(const BrowserVisit &visit)
{
    const auto &[status, url, screenshot, thumbnail] = visit;
    QJsonObject json;
    if (status)
        json[u"status"] = *status;
    json[u"url"] = url;
    if (!screenshot.isEmpty())
        json[u"screenshot"] = screenshot;
    if (!thumbnail.isEmpty())
        json[u"thumbnail"] = QLatin1String(thumbnail.toBase64());
    return json;
}

std::shared_ptr<const BrowserVisit> visitFrom(const QJsonValue &json)
{
    if (!json.isObject())
        return nullptr;
    const QJsonValue status = json[u"status"];
    return std::make_shared<const BrowserVisit>(BrowserVisit{
        status.isDouble() ? std::optional(status.toInt()) : std::nullopt, json[u"url"].toString(),
        json[u"screenshot"].toString(), QByteArray::fromBase64(json[u"thumbnail"].toString().toLatin1())});
}

/// Makes the JSON column for facts that are rare or need no queries. A new key needs no change of schema.
QVariant storedMore(const RowRecord &record)
{
    const FetchResult &facts = record.facts;
    QJsonObject more;
    if (!facts.message.isEmpty())
        more[u"transfer_message"] = facts.message;
    if (const QString cause = causeName(facts.cause); cause != record.causeCode())
        more[u"transfer_cause"] = cause;
    if (!facts.bodyFile.isEmpty())
        more[u"body_file"] = facts.bodyFile;
    if (facts.saveFailed)
        more[u"save_failed"] = true;
    if (facts.viaHttpProxy)
        more[u"via_http_proxy"] = true;
    if (!facts.fragment.isEmpty())
        more[u"fragment"] = facts.fragment;
    if (!record.firstFailedAt.isEmpty())
        more[u"first_failed_at"] = record.firstFailedAt;
    if (record.sharesResponse)
        more[u"shares_response"] = true;
    if (record.review)
        more[u"review"] = storedReview(*record.review);
    if (record.visit)
        more[u"browser"] = storedVisit(*record.visit);
    return more.isEmpty() ? QVariant() : toStored(more);
}

QVariantList storedRecord(int run, const RowRecord &record)
{
    // The bindings stop compiling when a record gains a field.
    [[maybe_unused]] const auto &[facts, judgement, fetchedAt, firstFailedAt, judgedCause, page, content,
                                  unknownCause, review, links, sharesResponse, visit] = record;
    const auto [title, h1, description, canonical, robots, indexable] = page ? *page : PageFacts();
    const auto &[verdict, explanation] = judgement;
    [[maybe_unused]] const auto &[index, url, outcome, message, status, firstStatus, finalUrl, redirects,
                                  headers, body, bytes, truncated, saveFailed, bodyFile, attempts, startedAt,
                                  duration, cause, address, dnsTime, connectTime, firstByteTime,
                                  certificateExpiry, certificateIssuer, viaHttpProxy, fragment] = facts;
    const auto time = [&](std::chrono::milliseconds value) {
        return record.facts.attempts > 0 ? qint64{value.count()} : QVariant();
    };
    return QVariantList{qint64{index + 1},
                        verdictName(verdict),
                        nullIfAbsent(status),
                        nullIfEmpty(finalUrl),
                        nullIfEmpty(fetchedAt),
                        attempts,
                        storedMore(record),
                        nullIfEmpty(headersToText(headers)),
                        nullIfEmpty(record.causeCode()),
                        nullIfEmpty(toText(redirects)),
                        outcomeName(outcome),
                        nullIfAbsent(firstStatus),
                        bytes,
                        truncated,
                        time(startedAt),
                        time(duration),
                        nullIfEmpty(explanation),
                        nullIfEmpty(address),
                        storedTime(dnsTime),
                        storedTime(connectTime),
                        storedTime(firstByteTime),
                        nullIfEmpty(certificateExpiry.toString(Qt::ISODate)),
                        nullIfEmpty(certificateIssuer),
                        nullIfEmpty(title),
                        nullIfEmpty(h1),
                        nullIfEmpty(description),
                        nullIfEmpty(canonical),
                        nullIfEmpty(robots),
                        indexable ? QVariant(*indexable) : QVariant(),
                        run,
                        qint64{redirects.size()},
                        nullIfEmpty(printable(QString::fromUtf8(facts.header("content-type")))),
                        nullIfEmpty(content ? content->sha256 : QString())} +
           storedContent(content);
}

QJsonObject readMore(Database &database, const Statement &row)
{
    return row.isNull(6) ? QJsonObject() : parseStored(database, row.text(6)).object();
}

/// Reads the first ten of recordColumns.
RowRecord readPartialRecord(Database &database, const Statement &row, const QJsonObject &more)
{
    const auto verdict = verdictNamed(row.text(1));
    if (!verdict)
        database.failAsDamaged();
    RowRecord record{{}, {verdict.value_or(Verdict::Unchecked), {}}, row.text(4)};
    FetchResult &facts = record.facts;
    facts.index = row.number(0) - 1;
    facts.status = row.optionalNumber(2);
    facts.finalUrl = row.text(3);
    facts.attempts = static_cast<int>(row.number(5));
    if (!more.isEmpty()) {
        facts.message = more[u"transfer_message"].toString();
        facts.bodyFile = more[u"body_file"].toString();
        facts.saveFailed = more[u"save_failed"].toBool();
        facts.viaHttpProxy = more[u"via_http_proxy"].toBool();
        facts.fragment = more[u"fragment"].toString();
        record.firstFailedAt = more[u"first_failed_at"].toString();
        record.sharesResponse = more[u"shares_response"].toBool();
        record.review = reviewFrom(more[u"review"].toObject());
        record.visit = visitFrom(more[u"browser"]);
    }
    facts.headers = headersFromText(row.value(7).toByteArray());
    record.setCauseCode(row.text(8));
    facts.redirects = redirectsFromText(row.text(9));
    return record;
}

RowRecord readRecord(Database &database, const Statement &row)
{
    const QJsonObject more = readMore(database, row);
    RowRecord record = readPartialRecord(database, row, more);
    const auto outcome = outcomeNamed(row.text(10));
    if (!outcome)
        database.failAsDamaged();
    FetchResult &facts = record.facts;
    facts.outcome = outcome.value_or(Outcome::Cancelled);
    facts.firstStatus = row.optionalNumber(11);
    facts.bytes = row.number(12);
    facts.truncated = row.number(13) != 0;
    facts.startedAt = std::chrono::milliseconds(row.number(14));
    facts.duration = std::chrono::milliseconds(row.number(15));
    record.judgement.message = row.text(16);
    const QJsonValue fetchCause = more[u"transfer_cause"];
    facts.cause =
        (fetchCause.isString() ? CauseId::fromCode(fetchCause.toString()).value_or(CauseId()) : record.cause)
            .info()
            .fetchCause;
    facts.address = row.text(17);
    facts.dnsTime = readTime(row, 18);
    facts.connectTime = readTime(row, 19);
    facts.firstByteTime = readTime(row, 20);
    if (!row.isNull(21))
        facts.certificateExpiry = QDateTime::fromString(row.text(21), Qt::ISODate);
    facts.certificateIssuer = row.text(22);
    PageFacts page{row.text(23), row.text(24),
                   row.text(25), row.text(26),
                   row.text(27), row.isNull(28) ? std::nullopt : std::optional(row.number(28) != 0)};
    if (page != PageFacts())
        record.page = std::make_shared<PageFacts>(std::move(page));
    Content content = readContent(database, row, 30);
    content.sha256 = row.text(29);
    record.content = sharedUnlessEmpty(std::move(content));
    return record;
}

} // namespace

void writeRecords(Database &database, int run, const QList<std::shared_ptr<const RowRecord>> &records)
{
    const QString columns =
        QStringLiteral("%1, run, redirects, content_type, %2").arg(recordColumns, contentColumns);
    Statement insert(database, QStringLiteral("INSERT OR REPLACE INTO records (%1) VALUES (%2?)")
                                   .arg(columns, QStringLiteral("?, ").repeated(columns.count(u','))));
    QHash<QString, QByteArray> texts;
    for (const auto &record : records) {
        insert.run(storedRecord(run, *record));
        if (record->content && !record->content->packedText.isEmpty())
            texts.insert(record->content->watchHash, record->content->packedText);
    }
    writeTexts(database, texts);
    writeLinkRecords(database, run, records);
}

void forEachRecord(Database &database, int run, const QList<RowRange> &ranges,
                   const std::function<void(RowRecord &&)> &take, RowParts parts)
{
    static const QString all = withTextAsBytes(
        recordColumns.toString(),
        u"verdict|final_url|fetched_at|headers|outcome|address|cert_\\w+|page_(?!indexable)\\w+");
    static const QString fewHeaders = QString(all).replace(
        QLatin1String("headers"),
        QLatin1String(
            "CASE WHEN status IN (429, 503) THEN headers ELSE 'content-type: ' || content_type END"));
    const QString &columns = parts == RowParts::All ? all : fewHeaders;
    Statement select(database,
                     QStringLiteral(R"(SELECT %1, %2 FROM records WHERE run = ? AND "index" BETWEEN ? AND ?)")
                         .arg(columns, addedColumns(database, u"records", contentColumns)));
    for (const RowRange &range : ranges) {
        for (select.run(range.boundIn(run)); select.next();)
            take(readRecord(database, select));
    }
}

void dropRecordsBefore(Database &database, int run, qsizetype index)
{
    database.execute(QStringLiteral(R"(DELETE FROM records WHERE run = ? AND "index" <= ?)"),
                     {run, qint64{index}});
}

void forEachPartialRow(Database &database, int run, const QList<RowRange> &ranges,
                       const std::function<void(const Row &)> &take)
{
    // A digest needs headers only for rate limits, redirects and pages without a title.
    Statement select(database, QStringLiteral(R"(
        SELECT "index", verdict, status, final_url, fetched_at, attempts, more,
            CASE WHEN status IN (429, 503) THEN headers
                WHEN redirects > 0 OR (page_indexable AND page_title IS NULL) THEN 'content-type: ' || content_type END,
            cause, redirect_chain, page_indexable, page_title, %1, %2
        FROM list_rows LEFT JOIN records USING (run, "index")
        WHERE run = ? AND "index" BETWEEN ? AND ? AND coalesce(verdict, previous_verdict) IS NOT NULL)")
                                   .arg(addedColumns(database, u"records", u"extracted, watch_hash"),
                                        listedFactColumns(database)));
    for (const RowRange &range : ranges) {
        for (select.run(range.boundIn(run)); select.next();) {
            Row row{.index = select.number(0) - 1, .url = {}};
            if (!select.isNull(1)) {
                row.record = readPartialRecord(database, select, readMore(database, select));
                if (select.number(10) != 0)
                    row.record->page =
                        std::make_shared<PageFacts>(PageFacts{.title = select.text(11), .indexable = true});
                row.record->content = sharedUnlessEmpty(readContent(database, select, 12));
            }
            readListedFacts(database, select, 14, row);
            take(row);
        }
    }
}

Tally countVerdicts(Database &database, const RunInfo &run)
{
    Tally tally;
    Statement select(database,
                     QStringLiteral("SELECT verdict, count(*) FROM records "
                                    R"(WHERE run = ? AND "index" BETWEEN ? AND ? GROUP BY verdict)"));
    for (select.run(RowRange{0, run.rows - 1}.boundIn(run.number)); select.next();) {
        if (const auto verdict = verdictNamed(select.text(0)))
            tally.add({.verdict = *verdict}, select.number(1));
        else
            database.failAsDamaged();
    }
    tally.add({.verdict = Verdict::Unchecked}, std::max<qsizetype>(0, run.rows - tally.total()));
    return tally;
}

} // namespace batchfetch
