#include "export/formats.h"

#include "export/overview.h"

#include <QFileInfo>

#include <algorithm>

namespace batchfetch {
namespace {

struct FormatEntry {
    Format format;
    const char *name;
    QString title;
    /// These are separated by spaces.
    const char *extensions;
    ColumnSet columns;
    std::unique_ptr<Writer> (*make)(const WriterSetup &);
};

const QList<FormatEntry> &allFormats()
{
    using enum ColumnSet;
    static const QList<FormatEntry> formats{
        {Format::Table, "table", Text::tr("a table of text"), "", Brief, makeTableWriter},
        {Format::Csv, "csv", Text::tr("CSV"), "csv", Flat, makeCsvWriter},
        {Format::Tsv, "tsv", Text::tr("tab-separated values"), "tsv tab", Flat, makeCsvWriter},
        {Format::JsonLines, "jsonl", Text::tr("JSON Lines"), "jsonl ndjson json", Nested,
         makeJsonLinesWriter},
        {Format::JUnit, "junit", Text::tr("a JUnit report"), "xml junit", Brief, makeJUnitWriter},
        {Format::Xlsx, "xlsx", Text::tr("an .xlsx workbook"), "xlsx", Flat, makeXlsxWriter},
        {Format::Html, "html", Text::tr("an HTML report"), "html htm", Flat, makeHtmlWriter},
    };
    return formats;
}

const FormatEntry &entryOf(Format format)
{
    return *std::find_if(allFormats().begin(), allFormats().end(),
                         [&](const FormatEntry &entry) { return entry.format == format; });
}

template <typename Matches>
std::optional<Format> findFormat(Matches matches)
{
    const auto found = std::find_if(allFormats().begin(), allFormats().end(), matches);
    return found == allFormats().end() ? std::nullopt : std::optional(found->format);
}

} // namespace

ReportLayout ReportLayout::of(const RunRows &rows, ReportKind kind)
{
    return {resultColumns(rows.info(), kind), rows.info().layout.columnNames, rows.count(), rows.longestUrl(),
            nameOfList(rows)};
}

ReportLayout ReportLayout::of(const QList<RunSummary> &runs)
{
    ReportLayout layout{.columns = {}, .rows = runs.size()};
    const auto add = [&](const QString &name, Column::Type type, int width, auto value) {
        const QString heading = name.first(1).toUpper() + name.sliced(1);
        layout.columns.append({ColumnId::Other, name, heading, type, width,
                               [runs, value](const Row &row) { return Value(value(runs[row.index])); }});
    };
    add(QStringLiteral("run"), Column::Type::Number, 4,
        [](const RunSummary &run) { return qint64{run.number}; });
    add(QStringLiteral("started"), Column::Type::Text, 20, [](const RunSummary &run) { return run.started; });
    add(QStringLiteral("rows"), Column::Type::Number, 7,
        [](const RunSummary &run) { return qint64{run.tally.total()}; });
    for (const Verdict verdict : allVerdicts) {
        add(verdictName(verdict), Column::Type::Number, 7,
            [verdict](const RunSummary &run) { return qint64{run.tally.count(verdict)}; });
    }
    return layout;
}

QStringList formatNames()
{
    QStringList names;
    for (const FormatEntry &entry : allFormats())
        names.append(QLatin1String(entry.name));
    return names;
}

std::optional<Format> formatNamed(const QString &name)
{
    return findFormat([&](const FormatEntry &entry) { return QLatin1String(entry.name) == name.toLower(); });
}

std::optional<Format> formatOfFile(const QString &path)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    return findFormat([&](const FormatEntry &entry) {
        return QString::fromLatin1(entry.extensions).split(u' ', Qt::SkipEmptyParts).contains(extension);
    });
}

std::optional<Problem> checkExtension(const QString &path)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    const QStringList unsupported =
        QStringLiteral("7z arrow batchfetch bz2 db dbf doc docx fods gz har markdown md numbers ods "
                       "odt parquet pdf png pptx rtf sarif sql sqlite sqlite3 tar tgz toml xhtml xls xlsb "
                       "xlsm xlt xltx xz yaml yml zip zst")
            .split(u' ');
    if (!unsupported.contains(extension))
        return std::nullopt;
    return Problem{Text::tr("BatchFetch does not write its results as .%1. Use a name that ends in .csv, "
                            ".tsv, .xlsx, .html, .jsonl or .xml.")
                       .arg(extension)};
}

QString noticeOfMisnamedFile(const QString &path, Format format)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    const bool isMisnamed = formatOfFile(path).value_or(format) != format || checkExtension(path) ||
                            (extension == u"txt" && format == Format::Xlsx);
    if (!isMisnamed)
        return {};
    return Text::tr("%1 contains %2, although its name ends in .%3.")
        .arg(printable(path), entryOf(format).title, extension);
}

Fallible<std::unique_ptr<Writer>> makeWriter(QIODevice &device, const ReportLayout &layout,
                                             const ExportOptions &options)
{
    const FormatEntry &entry = entryOf(options.format.value_or(Format::Csv));
    auto columns =
        chooseColumns(layout.columns, layout.inputNames, entry.columns, options.columns, options.compared);
    if (!columns)
        return columns.problem();
    return entry.make({device, *columns, layout, options});
}

} // namespace batchfetch
