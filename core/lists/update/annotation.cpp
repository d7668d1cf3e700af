#include "lists/update/annotation.h"

#include "base/url/password.h"
#include "base/verdicts.h"
#include "fetch/report/cells.h"

namespace batchfetch {
namespace {

/// A CSV file with one column is read as plain lines, but is still a table to its user.
std::optional<TableLayout> layoutToAnnotate(const QString &text, const ParsedList &reading)
{
    if (reading.list->urlColumn >= 0)
        return findTableLayout(text, reading.options);
    ListOptions forced = reading.options;
    forced.forceTable = true;
    auto layout = expectsTable(reading.options) ? findTableLayout(text, forced) : std::nullopt;
    if (layout && !forced.fileName.endsWith(u".tsv", Qt::CaseInsensitive))
        layout->separator = u',';
    return layout;
}

/// A record may have several URLs. The worst result decides, and the note tells of all.
QHash<int, Annotation> annotationsOf(const ListRows &rows, const LinkResults &results,
                                     const QBitArray &replaced)
{
    const auto rankOf = [](Verdict verdict) {
        return 2 * (std::ranges::find(verdictsBySeverity, verdict) - verdictsBySeverity.begin());
    };
    QHash<int, Annotation> annotations;
    QHash<QString, qsizetype> seen;
    qsizetype worst = 0;
    for (qsizetype index = 0; index < rows.size(); ++index) {
        const ListRow row = rows[index];
        const QString url = displayUrl(row.url);
        const QList<LinkResult> ofUrl = results.value(
            url, {{Verdict::Unchecked, Text::tr("This link was not in the list when it was checked.")}});
        const LinkResult &result = ofUrl.at(ofUrl.size() == 1 ? 0 : std::min(seen[url]++, ofUrl.size() - 1));
        const bool isReplaced = replaced.testBit(index);
        const qsizetype rank = isReplaced ? rankOf(Verdict::Redirected) - 1 : rankOf(result.verdict);
        Annotation &annotation = annotations[row.line];
        if (annotation.check.isEmpty() || rank < worst) {
            annotation.check = isReplaced ? QStringLiteral("replaced") : verdictName(result.verdict);
            worst = rank;
        }
        appendSentence(annotation.note, printable(isReplaced ? displayUrl(row.typed) : result.message));
    }
    return annotations;
}

bool isOurCheck(const QString &cell)
{
    return cell == u"replaced" || verdictNamed(cell);
}

/// Returns the first of the two columns if the table has them already, and otherwise -1.
qsizetype existingColumnIn(const TableLayout &layout)
{
    const Annotation headings = Annotation::headings();
    const qsizetype check = layout.header.indexOf(headings.check);
    return check >= 0 && layout.header.value(check + 1) == headings.note ? check : -1;
}

} // namespace

bool mayBeAnnotated(const ListLayout &list, const ListOptions &options)
{
    return list.sitemaps.isEmpty() && (list.urlColumn >= 0 || expectsTable(options));
}

std::optional<AnnotatedColumns> AnnotatedColumns::of(const QString &text, const ParsedList &reading,
                                                     const LinkResults &results, const QBitArray &replaced)
{
    const auto layout = layoutToAnnotate(text, reading);
    if (!layout)
        return std::nullopt;
    AnnotatedColumns columns{*layout, annotationsOf(reading.list->rows, results, replaced)};
    columns.existing = existingColumnIn(*layout);
    const auto isOccupied = [first = columns.existing](const QStringList &record) {
        return first >= 0 && !isOurCheck(record.value(first)) &&
               !(record.value(first) + record.value(first + 1)).trimmed().isEmpty();
    };
    RecordReader reader(text, layout->separator, layout->isSheet);
    QStringList cells;
    for (qsizetype record = 0; reader.next(cells); ++record) {
        columns.width = std::max(columns.width, cells.size());
        if (record == layout->titles && !layout->header.isEmpty())
            columns.headerLine = reader.line();
        else if (isOccupied(cells) && columns.ofLine.remove(reader.line()))
            ++columns.occupied;
    }
    // Lines that were read whole must not be split by the new cells' separator.
    if (reading.list->urlColumn < 0 && columns.width > 1)
        return std::nullopt;
    if (columns.headerLine > 0)
        columns.ofLine.insert(columns.headerLine, Annotation::headings());
    return columns;
}

QString AnnotatedColumns::addTo(const QString &text) const
{
    Splicer splicer(text);
    RecordReader reader(text, layout.separator, layout.isSheet);
    QList<QStringView> written;
    for (QStringList cells; reader.next(cells, &written);) {
        const auto annotation = ofLine.constFind(reader.line());
        if (annotation == ofLine.cend())
            continue;
        const qsizetype first = existing >= 0 ? existing : std::max(width, written.size());
        QString added(std::max<qsizetype>(0, first + 1 - written.size()), layout.separator);
        appendCell(added, annotation->check, layout.separator);
        added += layout.separator;
        appendCell(added, annotation->note, layout.separator);
        const QStringView last = written.value(first + 1, written.last());
        splicer.replace({first < written.size() ? written.at(first).begin() : last.end(), last.end()}, added);
    }
    return splicer.finish();
}

} // namespace batchfetch
