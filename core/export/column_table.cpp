// The table of all result columns. To add a column, add one entry to optionalColumns().

#include "base/http.h"
#include "base/text.h"
#include "export/columns.h"
#include "fetch/report/cells.h"
#include "runs/run_rows.h"

namespace batchfetch {
namespace {

using Id = ColumnId;
using Type = Column::Type;

// Each of these makes a column's getter from a function of one part of a row. The cell is empty for a row
// that does not have that part.

template <typename Function>
Column::Getter fromRecord(Function get)
{
    return [get](const Row &row) { return row.record ? Value(get(*row.record)) : Value(); };
}

template <typename Function>
Column::Getter fromFacts(Function get)
{
    return fromRecord([get](const RowRecord &record) { return std::invoke(get, record.facts); });
}

template <typename Function>
Column::Getter fromPage(Function get)
{
    return fromRecord([get](const RowRecord &record) {
        return record.page ? Value(std::invoke(get, *record.page)) : Value();
    });
}

template <typename Function>
Column::Getter fromVisit(Function get)
{
    return fromRecord([get](const RowRecord &record) {
        return record.visit ? Value(std::invoke(get, *record.visit)) : Value();
    });
}

template <typename Function>
Column::Getter fromPrevious(Function get)
{
    return [get](const Row &row) { return row.previous ? Value(get(*row.previous)) : Value(); };
}

Column::Getter fromTime(std::optional<std::chrono::milliseconds> FetchResult::*time)
{
    return fromFacts([time](const FetchResult &facts) {
        return facts.*time ? Value(qint64{(facts.*time)->count()}) : Value();
    });
}

/// Without a getter, the value is that of the library's column with the same name.
Column defaultColumn(Id id, const char *name, const QString &heading, Type type, int width,
                     Column::Getter value = {})
{
    for (const DefaultColumn &column : defaultColumnTable()) {
        if (!value && qstrcmp(column.name, name) == 0)
            value = fromRecord([get = column.value](const RowRecord &record) {
                return get(record.facts, record.judgement);
            });
    }
    return {id, QString::fromLatin1(name), heading, type, width, std::move(value)};
}

Column optionalColumn(Id id, const char *name, const QString &heading, Type type, int width,
                      Column::Getter value)
{
    return {id, QString::fromLatin1(name), heading, type, width, std::move(value), Column::Shown::OnRequest};
}

QList<Column> shownOnly(Column::Shown when, QList<Column> columns)
{
    for (Column &column : columns)
        column.shown = when;
    return columns;
}

QList<Column> leadingColumns()
{
    return {defaultColumn(Id::Index, "index", Text::tr("#"), Type::Number, 4,
                          [](const Row &row) { return qint64{row.index + 1}; }),
            defaultColumn(Id::Url, "url", Text::tr("URL"), Type::Text, 50,
                          [](const Row &row) { return row.url; })};
}

Column messageColumn()
{
    return defaultColumn(Id::Message, "message", Text::tr("Message"), Type::Text, 60,
                         [](const Row &row) -> Value {
                             if (!row.record && !row.plan)
                                 return {};
                             QString message = row.record ? row.record->judgement.message : row.plan->message;
                             appendSentence(message, row.difference);
                             appendSentence(message, row.note);
                             return message;
                         });
}

Column foundAtColumn()
{
    return optionalColumn(Id::FoundAt, "found_at", Text::tr("Found at"), Type::Text, 24,
                          [](const Row &row) { return foundAt(row.source, row.line); });
}

QList<Column> responseColumns()
{
    return {
        defaultColumn(Id::Verdict, "verdict", Text::tr("Verdict"), Type::Text, 10),
        defaultColumn(Id::Outcome, "outcome", Text::tr("Outcome"), Type::Text, 13),
        defaultColumn(Id::Status, "status", Text::tr("Status"), Type::Number, 3),
        defaultColumn(Id::Other, "first_status", Text::tr("First status"), Type::Number, 3),
        defaultColumn(Id::FinalUrl, "final_url", Text::tr("Final URL"), Type::Text, 50),
        defaultColumn(Id::Other, "redirects", Text::tr("Redirects"), Type::Number, 2),
        defaultColumn(Id::Other, "redirect_chain", Text::tr("Redirect chain"), Type::List, 50),
        defaultColumn(Id::ContentType, "content_type", Text::tr("Content type"), Type::Text, 24),
        defaultColumn(Id::Other, "bytes", Text::tr("Bytes"), Type::Number, 9),
        defaultColumn(Id::Other, "truncated", Text::tr("Truncated"), Type::Flag, 5),
        defaultColumn(Id::Start, "start_ms", Text::tr("Start (ms)"), Type::Number, 7),
        defaultColumn(Id::Duration, "time_ms", Text::tr("Time (ms)"), Type::Number, 6),
        defaultColumn(Id::Other, "attempts", Text::tr("Attempts"), Type::Number, 2),
        messageColumn(),
    };
}

QList<Column> comparisonColumns()
{
    using Before = const PreviousResult &;
    return {
        optionalColumn(
            Id::Change, "change", Text::tr("Change"), Type::Text, 7,
            [](const Row &row) { return row.record ? Value(changeName(changeOf(row))) : Value(); }),
        optionalColumn(Id::Other, "previous_verdict", Text::tr("Previous verdict"), Type::Text, 10,
                       fromPrevious([](Before before) { return verdictName(before.verdict); })),
        optionalColumn(Id::Other, "previous_status", Text::tr("Previous status"), Type::Number, 3,
                       fromPrevious([](Before before) {
                           return before.status == 0 ? Value() : numberOrEmpty(before.status);
                       })),
        optionalColumn(Id::Other, "previous_final_url", Text::tr("Previous final URL"), Type::Text, 50,
                       fromPrevious([](Before before) { return before.finalUrl.value_or(QString()); })),
    };
}

QList<Column> optionalColumns()
{
    return {
        optionalColumn(Id::Other, "fetched_at", Text::tr("Fetched at"), Type::Text, 20,
                       fromRecord([](const RowRecord &record) { return record.fetchedAt; })),
        optionalColumn(Id::Other, "failing_since", Text::tr("Failing since"), Type::Text, 20,
                       [](const Row &row) {
                           return row.record ? Value(failingSince(*row.record, row.previous)) : Value();
                       }),
        optionalColumn(Id::Cause, "cause", Text::tr("Cause"), Type::Text, 18,
                       fromRecord([](const RowRecord &record) { return record.causeCode(); })),
        optionalColumn(Id::Other, "address", Text::tr("Address"), Type::Text, 15,
                       fromFacts(&FetchResult::address)),
        optionalColumn(Id::Other, "dns_ms", Text::tr("Lookup (ms)"), Type::Number, 5,
                       fromTime(&FetchResult::dnsTime)),
        optionalColumn(Id::Other, "connect_ms", Text::tr("Connect (ms)"), Type::Number, 5,
                       fromTime(&FetchResult::connectTime)),
        optionalColumn(Id::Other, "first_byte_ms", Text::tr("First byte (ms)"), Type::Number, 5,
                       fromTime(&FetchResult::firstByteTime)),
        optionalColumn(Id::CertificateExpiry, "cert_expires", Text::tr("Certificate expires"), Type::Text, 10,
                       fromFacts([](const FetchResult &facts) {
                           return facts.certificateExpiry.date().toString(Qt::ISODate);
                       })),
        optionalColumn(Id::Other, "cert_issuer", Text::tr("Certificate issuer"), Type::Text, 20,
                       fromFacts(&FetchResult::certificateIssuer)),
        optionalColumn(Id::PageTitle, "page_title", Text::tr("Page title"), Type::Text, 36,
                       fromPage(&PageFacts::title)),
        optionalColumn(Id::PageFact, "page_h1", Text::tr("Heading"), Type::Text, 36,
                       fromPage(&PageFacts::h1)),
        optionalColumn(Id::PageFact, "page_description", Text::tr("Description"), Type::Text, 36,
                       fromPage(&PageFacts::description)),
        optionalColumn(Id::PageFact, "page_canonical", Text::tr("Canonical URL"), Type::Text, 36,
                       fromPage(&PageFacts::canonical)),
        optionalColumn(Id::PageFact, "page_robots", Text::tr("Robots"), Type::Text, 36,
                       fromPage(&PageFacts::robots)),
        optionalColumn(Id::PageFact, "page_indexable", Text::tr("Indexable"), Type::Flag, 5,
                       fromPage([](const PageFacts &page) {
                           return page.indexable ? Value(*page.indexable) : Value();
                       })),
        foundAtColumn(),
        optionalColumn(Id::LinkText, "link_text", Text::tr("Link text"), Type::Text, 20,
                       [](const Row &row) { return row.links ? Value(row.links->text) : Value(); }),
        optionalColumn(
            Id::LinkCount, "link_count", Text::tr("Pages"), Type::Number, 5,
            [](const Row &row) { return row.links ? Value(qint64{row.links->pageCount}) : Value(); }),
        optionalColumn(Id::Other, "updated_url", Text::tr("Updated URL"), Type::Text, 50, updatedUrl),
        optionalColumn(Id::Sha256, "sha256", Text::tr("SHA-256"), Type::Text, 64,
                       fromRecord([](const RowRecord &record) {
                           return record.content ? record.content->sha256 : QString();
                       })),
        optionalColumn(Id::Other, "saved_as", Text::tr("Saved as"), Type::Text, 36,
                       fromFacts(&FetchResult::bodyFile)),
        optionalColumn(Id::Other, "archive_url", Text::tr("Archived copy"), Type::Text, 50, archiveUrl),
        optionalColumn(Id::Browser, "browser_status", Text::tr("Browser status"), Type::Number, 3,
                       fromVisit([](const BrowserVisit &visit) { return numberOrEmpty(visit.status); })),
        optionalColumn(Id::Browser, "browser_url", Text::tr("Browser URL"), Type::Text, 50,
                       fromVisit(&BrowserVisit::url)),
        optionalColumn(Id::Screenshot, "screenshot", Text::tr("Screenshot"), Type::Text, 36,
                       fromVisit(&BrowserVisit::screenshot)),
    };
}

} // namespace

QList<Column> knownColumns(ReportKind kind)
{
    if (kind == ReportKind::DryRun) {
        return leadingColumns() << defaultColumn(Id::Other, "request_url", Text::tr("Request URL"),
                                                 Type::Text, 50,
                                                 [](const Row &row) {
                                                     return row.plan ? Value(row.plan->url) : Value();
                                                 })
                                << messageColumn() << foundAtColumn();
    }
    static const QList<Column> columns =
        leadingColumns() + responseColumns() + shownOnly(Column::Shown::WhenCompared, comparisonColumns()) +
        shownOnly(Column::Shown::WhenNested,
                  {defaultColumn(Id::Headers, "headers", Text::tr("Headers"), Type::List, 40)}) +
        optionalColumns();
    return columns;
}

QList<Column> resultColumns(const RunInfo &run, ReportKind kind)
{
    QList<Column> columns = knownColumns(kind);
    const bool findsLinks = run.layout.linkRules.findsLinks();
    for (Column &column : columns) {
        if ((column.id == Id::FoundAt && (findsLinks || run.layout.showsSources)) ||
            (findsLinks && (column.id == Id::LinkText || column.id == Id::LinkCount)) ||
            (column.id == Id::Browser && usesBrowser(run.settings.values)))
            column.shown = Column::Shown::Always;
    }
    for (const QString &name :
         kind == ReportKind::Results ? valueNamesIn(run.settings.values) : QStringList()) {
        columns.append(
            {Id::Extracted, name, name, Type::Text, 16, fromRecord([name](const RowRecord &record) {
                 return record.content ? record.content->values.value(name) : QString();
             })});
    }
    return columns;
}

RowParts partsFor(const QList<Column> &columns)
{
    static constexpr std::array ofList{Id::Index,    Id::Url,       Id::FoundAt,
                                       Id::LinkText, Id::LinkCount, Id::Input};
    RowParts parts = RowParts::List;
    for (const Column &column : columns) {
        if (std::ranges::find(ofList, column.id) == ofList.end())
            parts = std::max(parts, column.id == Id::Headers ? RowParts::All : RowParts::FewHeaders);
    }
    return parts;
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
    return Column{Id::Headers,
                  name,
                  name.trimmed().toLower(),
                  Type::Text,
                  24,
                  fromFacts(valueOf),
                  Column::Shown::OnRequest};
}

} // namespace batchfetch
