#include "base/url/web_url.h"
#include "export/html_style.h"
#include "export/overview.h"
#include "lists/formats/formats.h"
#include "runs/compare/comparing.h"

namespace batchfetch {
namespace {

// These limits keep the report of a huge list small enough to send and to open.
constexpr qsizetype maxRowsOfGroup = 1000;
constexpr qsizetype maxMovedRows = 20 * maxRowsOfGroup;
constexpr qsizetype maxRowsOfChange = 100;
constexpr qsizetype maxCellsOfRow = 20;

// Every text reaches the page through escaped(), and every URL through link().

QString escaped(QStringView text)
{
    return excerpt(text, 2000).toHtmlEscaped();
}

/// Returns an empty string if there is no content.
QString element(const char *name, const QString &content, const QString &className = {})
{
    const QString attribute =
        className.isEmpty() ? QString() : QStringLiteral(R"( class="%1")").arg(className);
    return content.isEmpty() ? QString()
                             : QStringLiteral("<%1%2>%3</%1>").arg(QLatin1String(name), attribute, content);
}

/// Returns only the text if `url` is not an http or https URL.
QString link(const QString &url, const QString &text)
{
    const QString target = linkTo(url);
    return target.isEmpty()
               ? escaped(text)
               : QStringLiteral(R"(<a href="%1">%2</a>)").arg(target.toHtmlEscaped(), escaped(text));
}

QString link(const QString &url)
{
    return link(url, url);
}

QString linkOf(const Row &row)
{
    return row.url.isEmpty() ? escaped(Text::tr("(empty)")) : link(row.fetchUrl, row.url);
}

QString thumbnailOf(const RowRecord &record)
{
    if (!record.visit || record.visit->thumbnail.isEmpty())
        return {};
    return QStringLiteral(R"(<img alt="%1" src="data:image/jpeg;base64,%2">)")
        .arg(escaped(Text::tr("The page in a browser")), QLatin1String(record.visit->thumbnail.toBase64()));
}

QString listOf(const QStringList &items)
{
    QString html;
    for (const QString &item : items)
        html += element("li", item);
    return element("ul", html);
}

QString describeProblems(const Tally &tally)
{
    const QString links =
        counted(tally.total() - tally.count(Verdict::Skipped), Text::tr("%1 link"), Text::tr("%1 links"));
    if (tally.notPassed() == 0)
        return Text::tr("No problem was found in %1.").arg(links);
    return (tally.notPassed() == 1 ? Text::tr("%1 of %2 needs attention.")
                                   : Text::tr("%1 of %2 need attention."))
        .arg(formatCount(tally.notPassed()), links);
}

QString describeRest(qsizetype rows)
{
    return rows <= 0 ? QString()
                     : element("p",
                               escaped(counted(rows, Text::tr("And %1 more row, which a CSV export has."),
                                               Text::tr("And %1 more rows, which a CSV export has."))),
                               QStringLiteral("muted"));
}

/// The pages of one site are named by their paths, so that more of them fit.
QString linkingPagesOf(const Row &row)
{
    const QString origin = originOf(row.linkingPages.first());
    QStringList pages;
    for (const QString &page : row.linkingPages)
        pages.append(link(page, originOf(page) == origin ? page.sliced(origin.size()) : page));
    if (const QString rest = describeFurtherPages(row); !rest.isEmpty())
        pages.append(escaped(rest));
    return pages.join(u"<br>");
}

/// With `namesFolders`, a file's last folders tell it from others of its name.
QString placeOf(const Row &row, bool namesFolders)
{
    if (!row.linkingPages.isEmpty())
        return linkingPagesOf(row);
    if (startsWithHttp(row.source))
        return link(row.source);
    const QString file = fileNameOf(row);
    const QString name = namesFolders && !file.isEmpty() ? row.source.section(u'/', -3) : file;
    if (row.line == 0)
        return escaped(name.isEmpty() ? Text::tr("Row %1").arg(row.index + 1) : name);
    if (name.isEmpty())
        return escaped(Text::tr("Line %1").arg(row.line));
    const auto isOfType = [&](std::initializer_list<QStringView> types) {
        return hasExtension({.fileName = file}, types);
    };
    const QString place = isOfType({u"pdf"})                             ? Text::tr("%1, page %2")
                          : isOfType({u"pptx", u"odp"})                  ? Text::tr("%1, slide %2")
                          : isOfType({u"xlsx", u"xlsm", u"csv", u"tsv"}) ? Text::tr("%1, row %2")
                                                                         : Text::tr("%1, line %2");
    return escaped(place.arg(name, QString::number(row.line)));
}

QString meaningOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Ok: return Text::tr("The link works.");
    case Verdict::Redirected: return Text::tr("It works, but leads to another address.");
    case Verdict::Broken: return Text::tr("The link does not work.");
    case Verdict::Mismatch: return Text::tr("The page is not as expected.");
    case Verdict::Unsure: return Text::tr("A person should look at it.");
    case Verdict::Unchecked: return Text::tr("It has yet to be checked.");
    case Verdict::Skipped: return Text::tr("It is not a web link, or was left out.");
    }
    return {};
}

QString messageOf(const Row &row, const RowDigest &digest)
{
    // A replacement is shown as a link, and the rest of the message was about the old URL.
    const Decision decision = decisionOn(*row.record);
    QString message = decision.newUrl().isEmpty() ? row.record->judgement.message : decision.note;
    appendSentence(message, doubtOfRow(*row.record, digest));
    appendSentence(message, row.difference);
    appendSentence(message, row.note);
    return message;
}

/// Writes one page for people to read. The summary comes first, so finish() writes it all.
class HtmlWriter : public Writer {
public:
    explicit HtmlWriter(const WriterSetup &setup) : Writer(setup), m_overview(setup.layout) {}

    bool add(const Row &row) override;
    void setRun(const RunInfo &run) override { m_overview.setRun(run); }
    bool finish() override;
    [[nodiscard]] QString notice() const override;

private:
    /// The message is plain text, and the other parts are HTML.
    struct ListedRow {
        QString link;
        QString message;
        QString cells;
        QString status;
        QString place;
    };

    [[nodiscard]] ListedRow listed(const Row &row, const RowDigest &digest) const;
    void keep(CauseId group, const std::function<ListedRow()> &row);
    [[nodiscard]] QString cellsOf(const Row &row) const;
    [[nodiscard]] QString lead(const Summary &summary) const;
    [[nodiscard]] QString chart() const;
    [[nodiscard]] QString changes() const;
    [[nodiscard]] QString groups(const QString &heading, const QList<SummaryGroup> &all) const;
    [[nodiscard]] QString rowsOf(const SummaryGroup &group) const;

    Overview m_overview;
    /// The keys are from CauseId::index().
    QHash<std::size_t, QList<ListedRow>> m_rowsOfGroup;
    QMap<Change, QStringList> m_rowsOfChange;
    /// These are listed only if they turn out to share their target.
    QList<std::pair<RowDigest, ListedRow>> m_movedRows;
    /// The notes on rows that are not listed in a group.
    QStringList m_notes;
    qsizetype m_leftOut = 0;
};

bool HtmlWriter::add(const Row &row)
{
    const RowDigest digest = m_overview.add(row);
    const QString note = decisionOn(*row.record).note;
    if (digest.isOpen() || digest.group == "replaced")
        keep(digest.group, [&] { return listed(row, digest); });
    else if (!note.isEmpty() && m_notes.size() < maxRowsOfGroup)
        m_notes.append(linkOf(row) + element("small", escaped(note)));
    if (digest.group == "moved" && digest.moveKey != 0 && m_movedRows.size() < maxMovedRows)
        m_movedRows.append({digest, listed(row, digest)});
    const bool isNews =
        digest.change == Change::Broke || digest.change == Change::Fixed || digest.change == Change::Changed;
    if (isNews && m_rowsOfChange[digest.change].size() < maxRowsOfChange) {
        const QString now = verdictName(digest.verdict);
        const QString was = row.previous ? verdictName(row.previous->verdict) : Text::tr("not in the list");
        m_rowsOfChange[digest.change].append(
            linkOf(row) + u' ' +
            element("span", escaped(was == now ? row.difference : Text::tr("was %1, now %2").arg(was, now)),
                    QStringLiteral("muted")));
    }
    return true;
}

void HtmlWriter::keep(CauseId group, const std::function<ListedRow()> &row)
{
    if (QList<ListedRow> &rows = m_rowsOfGroup[group.index()]; rows.size() < maxRowsOfGroup)
        rows.append(row());
    else
        ++m_leftOut;
}

HtmlWriter::ListedRow HtmlWriter::listed(const Row &row, const RowDigest &digest) const
{
    QString html = thumbnailOf(*row.record) + linkOf(row);
    if (digest.change == Change::Broke && row.previous)
        html += element("span", escaped(Text::tr("since the last check")), QStringLiteral("tag"));
    if (const QString replacement = decisionOn(*row.record).newUrl(); !replacement.isEmpty())
        html += element("small", escaped(Text::tr("Replace with")) + u' ' + link(replacement));
    else if (leadsElsewhere(*row.record))
        html += element("small", escaped(Text::tr("Leads to")) + u' ' + link(decidingUrlOf(*row.record)));
    const bool showsSources =
        std::ranges::any_of(columns(), [](const Column &column) { return column.id == ColumnId::FoundAt; });
    return {html, messageOf(row, digest), cellsOf(row), describeStatuses(*row.record),
            placeOf(row, showsSources)};
}

/// Returns the user's own cells, the values from the page, and the optional columns that were asked for.
QString HtmlWriter::cellsOf(const Row &row) const
{
    QStringList cells;
    for (const Column &column : columns()) {
        const bool isWanted = column.id == ColumnId::Input || column.id == ColumnId::Extracted ||
                              column.id == ColumnId::LinkText ||
                              (column.shown == Column::Shown::OnRequest && column.id != ColumnId::FoundAt);
        const QString text =
            isWanted && cells.size() < maxCellsOfRow ? toText(column.value(row)).simplified() : QString();
        const bool isUrl = startsWithHttp(text) && !text.contains(u' ');
        if (!text.isEmpty())
            cells.append(element("i", escaped(column.heading) + u':') + u' ' +
                         link(isUrl ? text : QString(), excerpt(text, 300)));
    }
    return element("small", cells.join(u" · "), QStringLiteral("cells"));
}

QString HtmlWriter::lead(const Summary &summary) const
{
    // A selection says nothing about the whole list, so that is the first thing to say.
    const QString selection = m_overview.selection();
    const QString sentence = selection.isEmpty() ? describeProblems(m_overview.tally()) : selection;
    QString contents;
    for (const SummaryGroup &group : summary.byCause + summary.decided) {
        if (m_rowsOfGroup.contains(group.group.cause.index())) {
            contents += element("li",
                                QStringLiteral(R"(<a href="#%1">%2</a>)")
                                    .arg(group.group.cause.code(), escaped(group.headline)),
                                verdictName(group.verdict));
        }
    }
    return element("p", escaped(sentence), QStringLiteral("lead")) + chart() +
           element("nav", element("ul", contents));
}

QString HtmlWriter::chart() const
{
    // A few broken links among thousands must still be seen.
    constexpr double minShare = 0.008;
    const Tally &tally = m_overview.tally();
    const auto weightOf = [&](Verdict verdict) {
        return tally.count(verdict) == 0
                   ? 0
                   : std::max(minShare, double(tally.count(verdict)) / double(tally.total()));
    };
    double total = 0;
    for (const Verdict verdict : allVerdicts)
        total += weightOf(verdict);
    QString bars;
    QString counts;
    double left = 0;
    for (const Verdict verdict : allVerdicts) {
        if (tally.count(verdict) == 0)
            continue;
        const double width = 100 * weightOf(verdict) / total;
        bars += QStringLiteral(R"(<rect class="%1" x="%2%" y="-10%" width="%3%" height="120%"/>)")
                    .arg(verdictName(verdict), QString::number(left, 'f', 2), QString::number(width, 'f', 2));
        left += width;
        counts += element("li",
                          element("b", formatCount(tally.count(verdict))) + u' ' +
                              escaped(verdictLabel(verdict)) + element("small", escaped(meaningOf(verdict))),
                          verdictName(verdict));
    }
    return QStringLiteral(R"(<svg role="img" aria-label="%1">%2</svg>)")
               .arg(escaped(tally.describeVerdicts()), bars) +
           element("ul", counts, QStringLiteral("counts"));
}

QString HtmlWriter::changes() const
{
    const RunInfo &run = m_overview.run();
    if (run.comparison.source.isEmpty())
        return {};
    const Tally &tally = m_overview.tally();
    QStringList sentences{m_overview.comparedWith()};
    if (m_rowsOfChange.isEmpty())
        sentences.append(Text::tr("No result has changed."));
    addCountNotice(sentences, tally.count(Change::New), Text::tr("%1 link is new."),
                   Text::tr("%1 links are new."));
    sentences += {describeRemovedUrls(run.comparison), describeOtherSettings(run, Naming::Labels)};
    QString html = element("h2", escaped(Text::tr("What has changed"))) +
                   element("p", escaped(sentences.join(u' ').simplified()));
    for (const auto &[change, one, many, tone] :
         {std::tuple(Change::Broke, Text::tr("%1 link has a new problem"),
                     Text::tr("%1 links have a new problem"), Verdict::Broken),
          std::tuple(Change::Fixed, Text::tr("%1 link was fixed"), Text::tr("%1 links were fixed"),
                     Verdict::Ok),
          std::tuple(Change::Changed, Text::tr("%1 link has changed in another way"),
                     Text::tr("%1 links have changed in another way"), Verdict::Unchecked)}) {
        if (const QStringList rows = m_rowsOfChange.value(change); !rows.isEmpty()) {
            html +=
                element("section",
                        element("header", element("h3", escaped(counted(tally.count(change), one, many)))) +
                            listOf(rows) + describeRest(tally.count(change) - rows.size()),
                        verdictName(tone));
        }
    }
    return html;
}

QString HtmlWriter::groups(const QString &heading, const QList<SummaryGroup> &all) const
{
    QString html = all.isEmpty() ? QString() : element("h2", escaped(heading));
    for (const SummaryGroup &group : all) {
        const QString tag = needsAttention(group.verdict)
                                ? element("span", escaped(verdictLabel(group.verdict)), QStringLiteral("tag"))
                                : QString();
        const QString header =
            element("h3", escaped(group.headline) + u' ' + tag) +
            element("p", escaped(QString(group.advice + u' ' + group.whichRows).trimmed()));
        html += QStringLiteral("<section id=\"%1\" class=\"%2\">%3%4</section>\n")
                    .arg(group.group.cause.code(), verdictName(group.verdict), element("header", header),
                         rowsOf(group));
    }
    return html;
}

QString HtmlWriter::rowsOf(const SummaryGroup &group) const
{
    const QList<ListedRow> rows = m_rowsOfGroup.value(group.group.cause.index());
    if (rows.isEmpty())
        return {};
    // A message that many rows share is given once, above the table.
    QMap<QString, qsizetype> uses;
    for (const ListedRow &row : rows)
        ++uses[row.message];
    const auto commonest = std::max_element(uses.cbegin(), uses.cend());
    const QString shared = *commonest >= 3 && *commonest * 2 > rows.size() ? commonest.key() : QString();
    QString body;
    for (const ListedRow &row : rows) {
        body += QStringLiteral("<tr><td>%1%2%3</td><td>%4</td><td>%5</td></tr>\n")
                    .arg(row.link, row.message == shared ? QString() : element("small", escaped(row.message)),
                         row.cells, row.status, row.place);
    }
    const QString headings = element("th", escaped(Text::tr("Link"))) +
                             element("th", escaped(Text::tr("Status"))) +
                             element("th", escaped(Text::tr("Found in")));
    const QString note = *commonest == rows.size() ? Text::tr("All of these: %1")
                                                   : Text::tr("Unless a row says otherwise: %1");
    return (shared.isEmpty() ? QString()
                             : element("small", escaped(note.arg(shared)), QStringLiteral("shared"))) +
           element("table", element("thead", element("tr", headings)) + element("tbody", body)) +
           describeRest(group.rows - rows.size());
}

bool HtmlWriter::finish()
{
    for (const auto &moved : std::as_const(m_movedRows)) {
        if (const RowDigest digest = m_overview.regrouped(moved.first); digest.isOpen())
            keep(digest.group, [&] { return moved.second; });
    }
    const Summary summary = m_overview.summary();
    QList<SummaryGroup> problems;
    QList<SummaryGroup> redirects;
    for (const SummaryGroup &group : summary.byCause)
        (passed(group.verdict) ? redirects : problems).append(group);
    QStringList checks = m_overview.checks();
    std::ranges::transform(checks, checks.begin(), escaped);

    // The policy would block any request, even if some text had not been escaped.
    const QString head = QStringLiteral(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="referrer" content="no-referrer"><meta http-equiv="x-dns-prefetch-control" content="off">
<title>%1</title><style>%2</style></head><body>)")
                             .arg(escaped(m_overview.title()), reportStyle);
    const QStringList parts{
        head,
        element("header", element("p", escaped(Text::tr("Link check")), QStringLiteral("kind")) +
                              element("h1", escaped(m_overview.listName())) +
                              element("p", escaped(m_overview.date()), QStringLiteral("muted"))),
        lead(summary),
        element("h2", escaped(Text::tr("What was checked"))) + listOf(checks),
        changes(),
        groups(Text::tr("What to fix"), problems),
        groups(Text::tr("Passed, but redirected"), redirects),
        groups(Text::tr("Decided"), summary.decided),
        m_notes.isEmpty() ? QString()
                          : element("h2", escaped(Text::tr("Notes on links that passed"))) + listOf(m_notes),
        groups(Text::tr("Remarks"), summary.remarks),
        element("footer",
                escaped(Text::tr("Made with BatchFetch %1.").arg(QStringLiteral(BATCHFETCH_VERSION)))),
        QStringLiteral("</body></html>\n")};
    return write(parts.join(u'\n')) && Writer::finish();
}

QString HtmlWriter::notice() const
{
    return m_leftOut == 0 ? QString()
                          : Text::tr("The report lists %1 rows of each group, and only counts the other %2.")
                                .arg(formatCount(maxRowsOfGroup), formatCount(m_leftOut));
}

} // namespace

std::unique_ptr<Writer> makeHtmlWriter(const WriterSetup &setup)
{
    return std::make_unique<HtmlWriter>(setup);
}

} // namespace batchfetch
