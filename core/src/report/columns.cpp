#include "report/columns.h"

#include "support/text.h"

#include <QSet>

#include <algorithm>

namespace batchfetch {
namespace {

using Row = const ReportRow &;

Value numberIf(bool known, qint64 number)
{
    return known ? Value(number) : Value();
}

Value numberOf(std::optional<int> number)
{
    return numberIf(number.has_value(), number.value_or(0));
}

Column column(const char *name, const QString &heading, int width, Value (*value)(Row))
{
    return {QString::fromLatin1(name), heading, width, value};
}

const Column *findColumn(const QList<Column> &columns, QStringView name,
                         Qt::CaseSensitivity sensitivity = Qt::CaseSensitive)
{
    const auto found = std::find_if(columns.begin(), columns.end(), [&](const Column &column) {
        return column.name.compare(name, sensitivity) == 0;
    });
    return found == columns.end() ? nullptr : &*found;
}

Column headersColumn()
{
    return column("headers", Text::tr("Headers"), 40, [](Row r) -> Value { return r.result.headers; });
}

Column nestedColumn(const QList<Column> &input)
{
    return {QStringLiteral("columns"), {}, 0, [input](Row row) -> Value {
                NamedCells cells;
                for (qsizetype i = 0; i < input.size(); ++i)
                    cells.append({input[i].name, row.cells.value(i)});
                return cells;
            }};
}

struct AsText {
    QString operator()(std::monostate /*empty*/) const { return {}; }
    QString operator()(qint64 number) const { return QString::number(number); }
    QString operator()(bool flag) const { return flag ? QStringLiteral("true") : QStringLiteral("false"); }
    QString operator()(const QString &text) const { return text; }
    QString operator()(const QList<Redirect> &redirects) const
    {
        QStringList hops;
        for (const Redirect &redirect : redirects)
            hops.append(QString::number(redirect.status) + u' ' + redirect.url);
        return hops.join(u" > ");
    }
    QString operator()(const QList<Header> &headers) const
    {
        QStringList lines;
        for (const Header &header : headers)
            lines.append(printable(QString::fromUtf8(header.name + ": " + header.value)));
        return lines.join(u'\n');
    }
    // Flat formats are given the input's columns one by one instead.
    QString operator()(const NamedCells & /*cells*/) const { return {}; }
};

} // namespace

const QList<Column> &resultColumns()
{
    static const QList<Column> columns{
        column("index", Text::tr("#"), 4, [](Row r) -> Value { return qint64{r.result.index + 1}; }),
        column("url", Text::tr("URL"), 50, [](Row r) -> Value { return r.result.url; }),
        column("verdict", Text::tr("Verdict"), 10, [](Row r) -> Value { return verdictName(r.verdict); }),
        column("outcome", Text::tr("Outcome"), 13,
               [](Row r) -> Value { return outcomeName(r.result.outcome); }),
        column("status", Text::tr("Status"), 3, [](Row r) { return numberOf(r.result.status); }),
        column("first_status", Text::tr("First status"), 3,
               [](Row r) { return numberOf(r.result.firstStatus); }),
        column("final_url", Text::tr("Final URL"), 50, [](Row r) -> Value { return r.result.finalUrl; }),
        column("redirects", Text::tr("Redirects"), 2,
               [](Row r) -> Value { return qint64{r.result.redirects.size()}; }),
        column("redirect_chain", Text::tr("Redirect chain"), 50,
               [](Row r) -> Value { return r.result.redirects; }),
        column("content_type", Text::tr("Content type"), 24,
               [](Row r) -> Value { return printable(QString::fromUtf8(r.result.header("content-type"))); }),
        column("bytes", Text::tr("Bytes"), 9, [](Row r) -> Value { return r.result.bytes; }),
        column("truncated", Text::tr("Truncated"), 5, [](Row r) -> Value { return r.result.truncated; }),
        column("start_ms", Text::tr("Start (ms)"), 7,
               [](Row r) { return numberIf(r.result.attempts > 0, r.result.startedAt.count()); }),
        column("time_ms", Text::tr("Time (ms)"), 6,
               [](Row r) { return numberIf(r.result.attempts > 0, r.result.duration.count()); }),
        column("attempts", Text::tr("Attempts"), 2, [](Row r) -> Value { return qint64{r.result.attempts}; }),
        column("message", Text::tr("Message"), 60, [](Row r) -> Value { return r.result.message; }),
    };
    return columns;
}

const QList<Column> &dryRunColumns()
{
    static const QList<Column> columns{
        *findColumn(resultColumns(), u"index"),
        *findColumn(resultColumns(), u"url"),
        column("request_url", Text::tr("Request URL"), 50, [](Row r) -> Value { return r.result.finalUrl; }),
        *findColumn(resultColumns(), u"message"),
    };
    return columns;
}

QList<Column> inputColumns(const QStringList &names, const QList<Column> &fixed)
{
    QSet<QString> taken;
    for (const Column &column : fixed)
        taken.insert(column.name);
    const QSet<QString> own(names.begin(), names.end());
    QList<Column> columns;
    for (qsizetype i = 0; i < names.size(); ++i) {
        QString name = names[i];
        // A name that many columns share would otherwise grow without bound.
        for (int tries = 0; taken.contains(name) || (tries > 0 && own.contains(name)); ++tries)
            name = QLatin1String("input_") + (tries == 8 ? QString::number(i + 1) + u'_' + names[i] : name);
        taken.insert(name);
        columns.append({name, name, 16, [i](Row row) -> Value { return row.cells.value(i).toString(); }});
    }
    return columns;
}

Fallible<QList<Column>> reportColumns(const QList<Column> &fixed, const QStringList &inputNames, bool nested,
                                      const QStringList &chosen)
{
    const QList<Column> input = inputColumns(inputNames, fixed);
    const QList<Column> grouped = nested ? QList{nestedColumn(input)} : input;
    const QList<Column> headers = findColumn(fixed, u"status") ? QList{headersColumn()} : QList<Column>();
    if (chosen.isEmpty())
        return fixed + (nested ? headers : QList<Column>()) + grouped;

    const QList<Column> known = fixed + input + headers;
    QList<Column> columns;
    for (const QString &typed : chosen) {
        const QString name = typed.trimmed();
        const Column *exact = findColumn(known, name);
        if (const Column *column = exact ? exact : findColumn(known, name, Qt::CaseInsensitive)) {
            columns.append(*column);
        } else if (name == u"columns" && !grouped.isEmpty()) {
            columns.append(grouped);
        } else {
            QStringList names;
            for (const Column &other : known)
                names.append(other.name);
            return Problem{Text::tr("There is no column “%1” to write; choose from: %2.")
                               .arg(excerpt(name), excerpt(names.join(u", "), 800))};
        }
    }
    return columns;
}

QString toText(const Value &value)
{
    return std::visit(AsText(), value);
}

} // namespace batchfetch
