#include "base/http.h"
#include "base/text.h"
#include "fetch/report/change.h"
#include "fetch/report/columns.h"
#include "fetch/report/moved.h"

namespace batchfetch {
namespace {

Value numberIf(bool known, qint64 number)
{
    return known ? Value(number) : Value();
}

Value numberOf(std::optional<int> number)
{
    return numberIf(number.has_value(), number.value_or(0));
}

Value millisecondsOf(std::optional<std::chrono::milliseconds> time)
{
    return time ? Value(qint64{time->count()}) : Value();
}

Value messageOf(const Row &row)
{
    if (!row.record && !row.plan)
        return {};
    QString message = row.record ? row.record->judgement.message : row.plan->message;
    appendSentence(message, row.note);
    return message;
}

/// What `value` takes says where the column applies: a Row everywhere, a PlannedRequest in a dry run, and a
/// FetchResult, a Judgement, PageFacts, a PreviousResult, or a RowRecord with what came before it in results.
template <typename GetValue>
Column entry(ColumnId id, const char *name, const QString &heading, Column::Type type, int width,
             GetValue value, Column::Shown shown = Column::Shown::Always)
{
    Column column{id, QString::fromLatin1(name), heading, type, width, {}, shown, ReportKind::Results};
    if constexpr (std::is_invocable_v<GetValue, FetchResult>) {
        column.value = [value](const Row &row) {
            return row.record ? Value(value(row.record->facts)) : Value();
        };
    } else if constexpr (std::is_invocable_v<GetValue, Judgement>) {
        column.value = [value](const Row &row) {
            return row.record ? Value(value(row.record->judgement)) : Value();
        };
    } else if constexpr (std::is_invocable_v<GetValue, PageFacts>) {
        column.value = [value](const Row &row) {
            return row.record && row.record->page ? Value(value(*row.record->page)) : Value();
        };
    } else if constexpr (std::is_invocable_v<GetValue, PreviousResult>) {
        column.value = [value](const Row &row) {
            return row.previous ? Value(value(*row.previous)) : Value();
        };
    } else if constexpr (std::is_invocable_v<GetValue, RowRecord, std::optional<PreviousResult>>) {
        column.value = [value](const Row &row) {
            return row.record ? Value(value(*row.record, row.previous)) : Value();
        };
    } else if constexpr (std::is_invocable_v<GetValue, PlannedRequest>) {
        column.value = [value](const Row &row) { return row.plan ? Value(value(*row.plan)) : Value(); };
        column.onlyIn = ReportKind::DryRun;
    } else {
        column.value = value;
        column.onlyIn.reset();
    }
    return column;
}

QList<Column> usualColumns()
{
    using Id = ColumnId;
    using Type = Column::Type;
    using Facts = const FetchResult &;
    return {
        entry(Id::Index, "index", Text::tr("#"), Type::Number, 4,
              [](const Row &row) { return qint64{row.index + 1}; }),
        entry(Id::Url, "url", Text::tr("URL"), Type::Text, 50, [](const Row &row) { return row.url; }),
        entry(Id::Other, "request_url", Text::tr("Request URL"), Type::Text, 50,
              [](const PlannedRequest &plan) { return plan.url; }),
        entry(Id::Verdict, "verdict", Text::tr("Verdict"), Type::Text, 10,
              [](const Judgement &judgement) { return verdictName(judgement.verdict); }),
        entry(Id::Outcome, "outcome", Text::tr("Outcome"), Type::Text, 13,
              [](Facts facts) { return outcomeName(facts.outcome); }),
        entry(Id::Status, "status", Text::tr("Status"), Type::Number, 3,
              [](Facts facts) { return numberOf(facts.status); }),
        entry(Id::Other, "first_status", Text::tr("First status"), Type::Number, 3,
              [](Facts facts) { return numberOf(facts.firstStatus); }),
        entry(Id::FinalUrl, "final_url", Text::tr("Final URL"), Type::Text, 50,
              [](Facts facts) { return facts.finalUrl; }),
        entry(Id::Other, "redirects", Text::tr("Redirects"), Type::Number, 2,
              [](Facts facts) { return qint64{facts.redirects.size()}; }),
        entry(Id::Other, "redirect_chain", Text::tr("Redirect chain"), Type::List, 50,
              [](Facts facts) { return facts.redirects; }),
        entry(Id::ContentType, "content_type", Text::tr("Content type"), Type::Text, 24,
              [](Facts facts) { return printable(QString::fromUtf8(facts.header("content-type"))); }),
        entry(Id::Other, "bytes", Text::tr("Bytes"), Type::Number, 9,
              [](Facts facts) { return facts.bytes; }),
        entry(Id::Other, "truncated", Text::tr("Truncated"), Type::Flag, 5,
              [](Facts facts) { return facts.truncated; }),
        entry(Id::Start, "start_ms", Text::tr("Start (ms)"), Type::Number, 7,
              [](Facts facts) { return numberIf(facts.attempts > 0, facts.startedAt.count()); }),
        entry(Id::Duration, "time_ms", Text::tr("Time (ms)"), Type::Number, 6,
              [](Facts facts) { return numberIf(facts.attempts > 0, facts.duration.count()); }),
        entry(Id::Other, "attempts", Text::tr("Attempts"), Type::Number, 2,
              [](Facts facts) { return qint64{facts.attempts}; }),
        entry(Id::Message, "message", Text::tr("Message"), Type::Text, 60, messageOf),
    };
}

QList<Column> furtherColumns()
{
    using Id = ColumnId;
    using Type = Column::Type;
    using enum Column::Shown;
    using Before = const std::optional<PreviousResult> &;
    return {
        entry(
            Id::Change, "change", Text::tr("Change"), Type::Text, 7,
            [](const RowRecord &now, Before before) { return changeName(changeOf(now, before)); },
            WhenCompared),
        entry(
            Id::Other, "previous_verdict", Text::tr("Previous verdict"), Type::Text, 10,
            [](const PreviousResult &before) { return verdictName(before.verdict); }, WhenCompared),
        entry(
            Id::Other, "previous_status", Text::tr("Previous status"), Type::Number, 3,
            [](const PreviousResult &before) {
                return numberOf(before.status == 0 ? std::nullopt : before.status);
            },
            WhenCompared),
        entry(
            Id::Other, "previous_final_url", Text::tr("Previous final URL"), Type::Text, 50,
            [](const PreviousResult &before) { return before.finalUrl.value_or(QString()); }, WhenCompared),
        entry(
            Id::Other, "headers", Text::tr("Headers"), Type::List, 40,
            [](const FetchResult &facts) { return facts.headers; }, WhenNested),
        entry(
            Id::Other, "fetched_at", Text::tr("Fetched at"), Type::Text, 20,
            [](const RowRecord &now, Before) { return now.fetchedAt; }, OnRequest),
        entry(Id::Other, "failing_since", Text::tr("Failing since"), Type::Text, 20, failingSince, OnRequest),
    };
}

QList<Column> networkColumns()
{
    using Id = ColumnId;
    using Type = Column::Type;
    using enum Column::Shown;
    using Facts = const FetchResult &;
    return {
        entry(
            Id::Cause, "cause", Text::tr("Cause"), Type::Text, 18,
            [](const RowRecord &now, const std::optional<PreviousResult> &) { return now.cause; }, OnRequest),
        entry(
            Id::Other, "address", Text::tr("Address"), Type::Text, 15,
            [](Facts facts) { return facts.address; }, OnRequest),
        entry(
            Id::Other, "dns_ms", Text::tr("Lookup (ms)"), Type::Number, 5,
            [](Facts facts) { return millisecondsOf(facts.dnsTime); }, OnRequest),
        entry(
            Id::Other, "connect_ms", Text::tr("Connect (ms)"), Type::Number, 5,
            [](Facts facts) { return millisecondsOf(facts.connectTime); }, OnRequest),
        entry(
            Id::Other, "first_byte_ms", Text::tr("First byte (ms)"), Type::Number, 5,
            [](Facts facts) { return millisecondsOf(facts.firstByteTime); }, OnRequest),
        entry(
            Id::CertificateExpiry, "cert_expires", Text::tr("Certificate expires"), Type::Text, 10,
            [](Facts facts) { return facts.certificateExpiry.date().toString(Qt::ISODate); }, OnRequest),
        entry(
            Id::Other, "cert_issuer", Text::tr("Certificate issuer"), Type::Text, 20,
            [](Facts facts) { return facts.certificateIssuer; }, OnRequest),
    };
}

QList<Column> pageColumns()
{
    using enum ColumnId;
    const auto text = [](ColumnId id, const char *name, const QString &heading, QString PageFacts::*fact) {
        return entry(
            id, name, heading, Column::Type::Text, 36, [fact](const PageFacts &page) { return page.*fact; },
            Column::Shown::OnRequest);
    };
    return {
        text(PageTitle, "page_title", Text::tr("Page title"), &PageFacts::title),
        text(PageFact, "page_h1", Text::tr("Heading"), &PageFacts::h1),
        text(PageFact, "page_description", Text::tr("Description"), &PageFacts::description),
        text(PageFact, "page_canonical", Text::tr("Canonical URL"), &PageFacts::canonical),
        text(PageFact, "page_robots", Text::tr("Robots"), &PageFacts::robots),
        entry(
            PageFact, "page_indexable", Text::tr("Indexable"), Column::Type::Flag, 5,
            [](const PageFacts &page) { return page.indexable ? Value(*page.indexable) : Value(); },
            Column::Shown::OnRequest),
    };
}

QList<Column> listColumns()
{
    Column updated = entry(ColumnId::Other, "updated_url", Text::tr("Updated URL"), Column::Type::Text, 50,
                           updatedUrl, Column::Shown::OnRequest);
    updated.onlyIn = ReportKind::Results;
    return {entry(
                ColumnId::Other, "found_at", Text::tr("Found at"), Column::Type::Text, 24,
                [](const Row &row) { return foundAt(row.source, row.line); }, Column::Shown::OnRequest),
            updated};
}

} // namespace

QList<Column> knownColumns(ReportKind kind)
{
    static const QList<Column> registry =
        usualColumns() + furtherColumns() + networkColumns() + pageColumns() + listColumns();
    QList<Column> columns = registry;
    columns.removeIf([&](const Column &column) { return column.onlyIn && column.onlyIn != kind; });
    return columns;
}

std::optional<Column> headerColumn(const QString &name)
{
    constexpr QStringView prefix = u"header:";
    const QByteArray field = name.mid(prefix.size()).trimmed().toUtf8();
    if (!name.startsWith(prefix, Qt::CaseInsensitive) || !isToken(field))
        return std::nullopt;
    const auto valueOf = [field = field.toLower()](const FetchResult &facts) {
        QByteArrayList values;
        for (const Header &header : facts.headers) {
            if (header.name == field)
                values.append(header.value);
        }
        return printable(QString::fromUtf8(values.join(", ")));
    };
    Column column = entry(ColumnId::Other, "", name.trimmed().toLower(), Column::Type::Text, 24, valueOf,
                          Column::Shown::OnRequest);
    column.name = name;
    return column;
}

} // namespace batchfetch
