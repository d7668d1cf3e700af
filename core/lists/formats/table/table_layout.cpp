#include "base/url/host.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/formats.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"

#include <QRegularExpression>

#include <algorithm>
#include <functional>

namespace batchfetch {
namespace {

constexpr qsizetype sampleSize = 100;
constexpr qsizetype maxHeaderSearchRecords = 10;

/// Decides which cells count as URLs. Bare hosts are optional, because "report.pdf" looks like one too.
struct UrlTest {
    bool paths = false;
    bool hosts = false;

    bool operator()(QStringView cell) const
    {
        if (startsWithHttp(linkTarget(cell)))
            return true;
        cell = trimTyped(cellDisplayText(cell));
        return startsWithHttp(cell) || (paths && cell.startsWith(u'/')) || (hosts && startsWithHost(cell));
    }
    [[nodiscard]] bool anyIn(const QStringList &record) const { return std::ranges::any_of(record, *this); }
};

struct Candidate {
    TableLayout layout;
    bool hasUrls = false;
    bool headerIsNamed = false;
    /// The number of records, from the header on, that the separator splits into several cells.
    qsizetype splitting = 0;
    qsizetype records = 0;

    [[nodiscard]] std::pair<bool, double> rank() const
    {
        return {splitting > 0 && (hasUrls || headerIsNamed),
                records == 0 ? 0 : double(splitting) / double(records)};
    }
};

QStringList namedColumns(const ListOptions &options)
{
    QStringList names = options.urlColumns + options.expectationColumns();
    names.removeAll(QString());
    return names;
}

QStringList shownTexts(QStringList record)
{
    for (QString &cell : record)
        cell.truncate(cellDisplayText(cell).size());
    return record;
}

qsizetype findNamedHeader(const QList<QStringList> &records, const ListOptions &options, UrlTest isUrl)
{
    QStringList names = namedColumns(options);
    names.removeIf([](const QString &name) { return name.toInt() > 0; });
    names.append(QStringLiteral("url"));
    for (const QString &name : std::as_const(names)) {
        for (qsizetype i = 0; i < std::min(maxHeaderSearchRecords, records.size()); ++i) {
            // A heading such as "page.title" looks like a host, so only http URLs disqualify the first
            // record.
            const QStringList cells = shownTexts(records[i]);
            if (findName(cells, name) >= 0 && !(i == 0 ? UrlTest() : isUrl).anyIn(cells))
                return i;
        }
    }
    return -1;
}

/// Returns the first record above the header that has a URL in the URL column, or `header` if there is none.
qsizetype findUrlAbove(const QList<QStringList> &records, qsizetype header, const ListOptions &options,
                       UrlTest isUrl)
{
    const QStringList wanted =
        options.urlColumns.isEmpty() ? QStringList{QStringLiteral("url")} : options.urlColumns;
    const auto columns = findColumns(shownTexts(records[header]), wanted);
    for (qsizetype i = 0; i < header; ++i) {
        const auto holdsUrl = [&](qsizetype column) {
            // A title may start with the name of its site.
            const QString cell = records[i].value(column).trimmed();
            return UrlTest()(cell) || isMeantAsUrl(cell) || (isUrl(cell) && !cell.contains(u' '));
        };
        if (columns ? std::any_of(columns->begin(), columns->end(), holdsUrl) : isUrl.anyIn(records[i]))
            return i;
    }
    return header;
}

/// Returns the first of the records in a range that has the most filled cells, or -1 if the range is empty.
qsizetype findFullest(const QList<QStringList> &records, qsizetype from, qsizetype to)
{
    const auto filled = [](const QStringList &cells) {
        return std::ranges::count_if(cells, std::not_fn(isBlank));
    };
    return from >= to ? -1
                      : std::ranges::max_element(records.begin() + from, records.begin() + to, {}, filled) -
                            records.begin();
}

/// Returns the first record with a URL. Earlier records with a bare host or a mistyped URL in the same column
/// count too, so that they are not mistaken for titles or a header.
qsizetype findFirstUrl(const QList<QStringList> &records, UrlTest isUrl)
{
    const auto first = std::ranges::find_if(records, [&](const auto &record) { return isUrl.anyIn(record); });
    if (first == records.end())
        return records.size();
    const qsizetype column = std::find_if(first->begin(), first->end(), isUrl) - first->begin();
    const auto hasHost = [&](const QStringList &record) {
        const QStringView cell = column < record.size() ? trimTyped(record[column]) : QStringView();
        return record.size() >= first->size() && startsWithHost(cell) && !cell.contains(u' ');
    };
    auto earliest = std::find_if(records.begin(), first, [&](const QStringList &record) {
        for (qsizetype other = column; other < std::min(record.size(), first->size()); ++other) {
            if (isUrl(first->at(other)) && isMeantAsUrl(record[other]))
                return true;
        }
        return false;
    });
    while (earliest != records.begin() && hasHost(*std::prev(earliest)))
        --earliest;
    return earliest - records.begin();
}

/// Excel takes the separator from a first line such as "sep=|".
std::optional<QChar> declaredSeparator(QStringView text)
{
    static const QRegularExpression line(QStringLiteral(R"(\A("?)sep=([^\r\n"])\1[,;\t ]*(?:[\r\n]|\z))"),
                                         QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = line.match(text.left(1000).toString());
    return match.hasMatch() ? std::optional(match.capturedView(2).front()) : std::nullopt;
}

bool forcesTable(const ListOptions &options)
{
    return options.forceTable || !namedColumns(options).isEmpty();
}

bool isNamedAsTable(const ListOptions &options)
{
    return hasExtension(options, {u"csv", u"tsv"});
}

/// `header` is -1 if there is none.
TableLayout layoutOf(const QList<QStringList> &records, QChar separator, qsizetype header, qsizetype firstRow)
{
    TableLayout layout{.separator = separator,
                       .titles = header >= 0 && header < firstRow ? header : firstRow,
                       .aboveRows = firstRow,
                       .header = shownTexts(records.value(header)),
                       .sample = records.mid(firstRow)};
    for (qsizetype i = 0; i < firstRow; ++i)
        layout.urlsAbove += countHttp(records[i].join(u' '));
    return layout;
}

/// Neither Excel's "sep=;" line nor a comment can be the header. But a table may start with "# of links".
bool isPreamble(const QStringList &record, QChar separator, const ListOptions &options)
{
    const bool mayBeHeader =
        !options.sheet.isEmpty() || (record.size() > 1 && (separator == u'\t' || isNamedAsTable(options)));
    return record.first().startsWith(u"sep=", Qt::CaseInsensitive) ||
           (record.first().startsWith(u"# ") && !mayBeHeader);
}

Candidate trySeparator(QStringView text, QChar separator, const ListOptions &options)
{
    QList<QStringList> records;
    RecordReader reader(text, separator);
    for (QStringList cells; records.size() < sampleSize && reader.next(cells);)
        records.append(cells);

    UrlTest isUrl{.paths = !options.baseUrl.isEmpty()};
    if (findFirstUrl(records, isUrl) == records.size())
        isUrl.hosts = true;
    // A redirect map of bare paths is a table even without a base URL.
    if (findFirstUrl(records, isUrl) == records.size())
        isUrl.paths = true;
    const qsizetype firstUrl = findFirstUrl(records, isUrl);

    Candidate found;
    found.hasUrls = firstUrl < records.size();
    qsizetype header = findNamedHeader(records, options, isUrl);
    found.headerIsNamed = header >= 0;
    qsizetype firstRow = header + 1;
    if (const qsizetype url = header < 0 ? -1 : findUrlAbove(records, header, options, isUrl); url < header) {
        firstRow = url;
        // The header is still needed to find the columns that the user named.
        if (namedColumns(options).isEmpty())
            header = -1;
    }
    qsizetype preamble = 0;
    while (preamble < firstUrl && isPreamble(records[preamble], separator, options))
        ++preamble;
    if (header < 0) {
        header = findFullest(records, preamble,
                             found.hasUrls ? firstUrl : std::min(maxHeaderSearchRecords, firstUrl));
        firstRow = header < 0 ? preamble : header + 1;
    }

    found.layout = layoutOf(records, separator, header, firstRow);
    const qsizetype top = found.layout.titles;
    found.records = records.size() - top;
    if (found.layout.header.size() != 1)
        found.splitting =
            std::count_if(records.begin() + top, records.end(), [](const auto &r) { return r.size() > 1; });
    return found;
}

/// Whether a record has the source of a redirect in this column, without a scheme, and its target in the
/// next.
bool isRedirectRule(const QStringList &record, qsizetype column)
{
    static const QRegularExpression redirectStatus(QStringLiteral(R"(\s*30[12378]!?\s*)"));
    const QStringView source = trimTyped(cellDisplayText(record[column]));
    const QStringView target = trimTyped(record[column + 1]);
    const bool hasStatus = record.indexOf(redirectStatus) >= 0;
    if (source.contains(u' ') || startsWithHttp(source) ||
        !(UrlTest{.paths = true}(target) || (hasStatus && startsWithHost(target))))
        return false;
    // Without a status, the cell might only name the link beside it.
    return source.startsWith(u'/') || startsWithDefiniteHost(source) ||
           (isLikeDomain(source) && withoutWww(hostOf(target)) != source) ||
           (hasStatus && (startsWithHost(source) || source.contains(u'/')));
}

bool isTable(const Candidate &found, const ListOptions &options)
{
    const TableLayout &layout = found.layout;
    if (findRedirectSources(layout) >= 0)
        return true;
    // A single column is read as plain lines, unless one of its cells spans several lines.
    const auto hasLines = [](const QStringList &record) { return countLineEnds(record.first()) > 0; };
    if ((isNamedAsTable(options) || found.headerIsNamed) && std::ranges::any_of(layout.sample, hasLines))
        return true;
    const bool isStrongSign =
        isNamedAsTable(options) || (found.hasUrls && (layout.separator == u'\t' || found.headerIsNamed));
    if (isStrongSign)
        return found.splitting * 2 > found.records;
    // Prose has commas too, so lines above the supposed header count as evidence against a table.
    return found.hasUrls && !layout.header.isEmpty() && layout.urlsAbove == 0 &&
           found.splitting * 2 > found.records + layout.titles;
}

QList<qsizetype> countUrls(const TableLayout &layout, UrlTest isUrl, qsizetype excluded)
{
    QList<qsizetype> counts;
    for (const QStringList &record : layout.sample) {
        counts.resize(std::max(counts.size(), record.size()));
        for (qsizetype column = 0; column < record.size(); ++column)
            counts[column] += column != excluded && isUrl(record[column]) ? 1 : 0;
    }
    return counts;
}

qsizetype leftmostWithMany(const QList<qsizetype> &counts)
{
    const qsizetype best = counts.isEmpty() ? 0 : *std::ranges::max_element(counts);
    const auto found = std::ranges::find_if(counts, [&](qsizetype count) { return count * 2 > best; });
    return found == counts.end() ? -1 : found - counts.begin();
}

} // namespace

bool expectsTable(const ListOptions &options)
{
    return forcesTable(options) || isNamedAsTable(options);
}

std::optional<TableLayout> findTableLayout(QStringView text, const ListOptions &options)
{
    const bool isSheet = !options.sheet.isEmpty();
    if (const auto separator = isSheet ? std::nullopt : declaredSeparator(text))
        return trySeparator(text, *separator, options).layout;
    const bool forced = isSheet || forcesTable(options);
    if (!forced && trimInvisible(text).startsWith(u"{\""))
        return std::nullopt;

    Candidate best = trySeparator(text, u'\t', options);
    best.layout.isSheet = isSheet;
    for (const QChar separator : isSheet ? QStringView() : QStringView(u";,")) {
        if (Candidate other = trySeparator(text, separator, options); other.rank() > best.rank())
            best = std::move(other);
    }
    if (best.records > 0 && (forced || isTable(best, options)))
        return std::move(best.layout);
    return std::nullopt;
}

RecordReader rowReaderFor(QStringView text, const TableLayout &layout)
{
    RecordReader reader(text, layout.separator, layout.isSheet);
    QStringList skipped;
    for (qsizetype i = layout.aboveRows; i > 0; --i)
        reader.next(skipped);
    return reader;
}

qsizetype findRedirectSources(const TableLayout &layout)
{
    for (qsizetype column = 0; column < 2 && layout.header.isEmpty(); ++column) {
        const qsizetype rules = std::ranges::count_if(layout.sample, [&](const QStringList &record) {
            return column + 1 < record.size() && isRedirectRule(record, column);
        });
        // Some of the sources may be complete URLs.
        const qsizetype urls = countUrls(layout, {}, -1).value(column);
        if (rules > 0 && (rules + urls) * 2 > layout.sample.size() &&
            countUrls(layout, {.paths = true, .hosts = true}, -1).value(column + 1) * 2 >
                layout.sample.size())
            return column;
        if (urls > 0)
            break;
    }
    return -1;
}

qsizetype guessUrlColumn(const TableLayout &layout, const ListOptions &options, qsizetype excluded)
{
    if (const qsizetype sources = findRedirectSources(layout); sources >= 0 && sources != excluded)
        return sources;
    if (const qsizetype headed = findName(layout.header, u"url"); headed >= 0 && headed != excluded)
        return headed;

    const bool paths = !options.baseUrl.isEmpty();
    const QList<qsizetype> withHosts = countUrls(layout, {.paths = paths, .hosts = true}, excluded);
    const QList<qsizetype> without = countUrls(layout, {.paths = paths}, excluded);
    for (const QList<qsizetype> &counts : {without, withHosts}) {
        for (const auto *usual : {u"address", u"link", u"website"}) {
            if (const qsizetype column = findName(layout.header, usual); counts.value(column) > 0)
                return column;
        }
    }
    for (const QList<qsizetype> &counts : {without, withHosts}) {
        if (const qsizetype column = leftmostWithMany(counts); column >= 0)
            return column;
    }
    // As a last resort, take paths without a base URL. Each row then says that it needs one.
    return leftmostWithMany(countUrls(layout, {.paths = true}, excluded));
}

qsizetype findName(const QStringList &names, QStringView name)
{
    name = trimInvisible(name);
    const auto found = std::ranges::find_if(names, [&](const QString &candidate) {
        return trimInvisible(candidate).compare(name, Qt::CaseInsensitive) == 0;
    });
    return found == names.end() ? -1 : found - names.begin();
}

QString listedNames(const QStringList &names)
{
    return excerpt(maskPasswords(names.join(u", ")), 600);
}

Fallible<qsizetype> findColumn(const QStringList &names, const QString &wanted)
{
    if (wanted.isEmpty())
        return -1;
    if (const int number = wanted.toInt(); number >= 1 && number <= names.size())
        return number - 1;
    if (const qsizetype column = findName(names, wanted); column >= 0)
        return column;
    return Problem{
        Text::tr("There is no column “%1”; the columns are: %2.").arg(excerpt(wanted), listedNames(names))};
}

Fallible<QList<qsizetype>> findColumns(const QStringList &names, const QStringList &wanted)
{
    QList<qsizetype> columns;
    for (const QString &name : wanted) {
        const auto column = findColumn(names, name);
        if (!column)
            return column.problem();
        if (*column >= 0 && !columns.contains(*column))
            columns.append(*column);
    }
    return columns;
}

} // namespace batchfetch
