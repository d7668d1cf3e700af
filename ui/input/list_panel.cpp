#include "input/list_panel.h"

#include "common/widgets.h"
#include "input/paste_box.h"
#include "runs/settings/settings.h"

#include <QFileInfo>
#include <QLabel>
#include <QVBoxLayout>

namespace batchfetch::ui {
namespace {

/// Each of many files or sitemaps may add notices, which must leave space for the results.
constexpr qsizetype maxNoticeLength = 900;

} // namespace

ListPanel::ListPanel(QWidget *parent)
    : QWidget(parent), m_box(new PasteBox), m_summary(plainLabel(tr("How the list was read"))),
      m_pickers(new ListPickers)
{
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_box, 1);
    column->addWidget(m_summary);
    column->addWidget(m_pickers);
    m_box->setMinimumHeight(fontMetrics().lineSpacing() * 5);
    m_box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    setFocusProxy(m_box);

    connect(m_box, &PasteBox::edited, this, &ListPanel::onEdited);
    connect(m_box, &PasteBox::replacing, this, [this] {
        ListOptions kept = choices();
        kept.fileName.clear();
        kept.sheet.clear();
        kept.forceTable = kept.readsSitemaps = kept.readsLinks = kept.crawls = kept.hasSourceColumn = false;
        m_pickers->setChoices(kept);
    });
    connect(m_box, &PasteBox::filesDropped, this, &ListPanel::filesDropped);
    connect(m_pickers, &ListPickers::changed, this, &ListPanel::parseSoon);
    connect(m_pickers, &ListPickers::encodingChosen, this, [this](const QString &name) {
        load(choices().fileName, std::bind_front(OpenedList::ofBytes, m_opened.bytes, choices(),
                                                 ListOrigin{origin().paths, name}));
    });
    connect(m_pickers, &ListPickers::sheetChosen, this, [this](const QString &name) {
        const ListOptions other{.fileName = choices().fileName, .baseUrl = choices().baseUrl, .sheet = name};
        load(other.fileName,
             std::bind_front(OpenedList::ofBytes, m_opened.bytes, other, ListOrigin{origin().paths}));
    });
    showParsedList();
}

const QString &ListPanel::text() const
{
    return m_box->text();
}

const ListOptions &ListPanel::choices() const
{
    return m_pickers->choices();
}

void ListPanel::setList(const QString &text, const ListOptions &choices, const ListOrigin &origin)
{
    m_pickers->setChoices(choices);
    m_box->setText(text);
    m_opened.origin = origin;
}

void ListPanel::openFiles(const QStringList &paths)
{
    if (paths.size() == 1)
        load(QFileInfo(paths.first()).fileName(), std::bind_front(OpenedList::ofFile, paths.first()));
    else
        load(tr("%1 files").arg(paths.size()), std::bind_front(OpenedList::ofFiles, paths, QString()));
}

void ListPanel::followFiles()
{
    const QString stamp = OpenedList::stampOf(origin().paths);
    // A pipe cannot be read twice.
    const QFileInfo first(origin().paths.value(0));
    // Whether a file below a folder has changed is known only after reading the folder.
    const bool hasChanged =
        stamp != m_opened.stamp || first.isDir() || (m_opened.needsBaseUrl && !choices().baseUrl.isEmpty());
    if (m_loading.isRunning() || !hasChanged || (first.exists() && !first.isFile() && !first.isDir()))
        return;
    m_opened.stamp = stamp;
    load(choices().fileName, [files = origin(), chosen = choices()]() -> Fallible<OpenedList> {
        auto opened = OpenedList::again(files, chosen);
        if (opened)
            return opened;
        return Problem{
            tr("%1 To check the list as it was, press Fetch once more.").arg(opened.problem().message)};
    });
}

void ListPanel::expect(ListKind kind)
{
    m_expected = kind;
    if (!text().isEmpty())
        parseSoon();
}

void ListPanel::showNotices(const QStringList &notices)
{
    m_opened.notices = notices;
    showParsedList();
}

void ListPanel::whenRead(std::function<void()> then)
{
    if (!m_loading.isRunning() && !m_parsing.isRunning() && !m_outdated)
        return then();
    m_whenRead = std::move(then);
    if (m_outdated)
        parse();
}

void ListPanel::onEdited()
{
    m_loading.cancel();
    m_opened = {};
    if (text().isEmpty())
        m_pickers->setChoices({});
    parseSoon();
    if (m_box->isTruncated())
        m_summary->setText(description());
}

void ListPanel::parseSoon()
{
    m_outdated = true;
    m_parseTimer.start();
    Q_EMIT changed();
}

void ListPanel::parse()
{
    // One parse at a time, so that typing in a long list cannot occupy every background thread.
    if (m_parsing.isRunning())
        return;
    m_parseTimer.stop();
    m_outdated = false;
    m_parsing.start([typed = list()] { return parseEditedList(typed.text, typed.choices); },
                    [this](ParsedList parsed) {
                        if (!m_outdated && m_pickers->chooseAs(m_expected, parsed))
                            m_expected = ListKind::Any;
                        if (m_outdated)
                            return parse();
                        m_parsed = std::move(parsed);
                        showParsedList();
                        Q_EMIT parsedListChanged();
                        if (m_whenRead && !m_loading.isRunning())
                            std::exchange(m_whenRead, {})();
                    });
}

void ListPanel::showParsedList()
{
    m_summary->setText(description());
    m_pickers->showFor(m_parsed, m_opened);
    Q_EMIT descriptionChanged();
}

QString ListPanel::description() const
{
    if (needsEncoding())
        return m_opened.encodingError;
    if (m_box->isTruncated() && (m_outdated || m_parsing.isRunning()))
        return tr("Reading the list…");
    const RunList &list = *m_parsed.list;
    if (choices().readsSitemaps && !list.rows.isEmpty()) {
        return m_opened.notices.isEmpty()
                   ? (choices().readsLinks
                          ? tr("Fetch will read the sitemap, and then check its pages and the links on them.")
                          : tr("Fetch will read the sitemap, and then check every page in it."))
                   : excerpt(m_opened.notices.join(u' '), maxNoticeLength);
    }
    if (choices().crawls && list.counts.hosts > 0)
        return tr("Fetch will go from page to page within this site and folder, and check every link.");
    QString line = list.counts.rows == 0 ? tr("No URLs yet.") : list.counts.describe() + u'.';
    if (!m_parsed.problem.isEmpty())
        line = m_parsed.problem;
    if (m_parsed.hasPaths && !list.needsBaseUrl && choices().baseUrl.isEmpty())
        appendSentence(line, tr("Rows that are only paths need a base URL."));
    if (!m_parsed.hasPaths && !m_opened.needsBaseUrl && !list.rows.isEmpty() &&
        !choices().baseUrl.isEmpty()) {
        appendSentence(line, tr("No row is a path, so the base URL is not used. To send absolute URLs to "
                                "another server, use %1 under Access.")
                                 .arg(nameOf(u"staging", Naming::Labels)));
    }
    if (const auto &map = m_parsed.mightBeMap) {
        appendSentence(line, tr("This looks like a redirect map from “%1” to “%2”.")
                                 .arg(excerpt(map->from, 40), excerpt(map->to, 40)));
    }
    if (choices().readsLinks && !list.rows.isEmpty())
        appendSentence(line, tr("Fetch will also check the links on each page."));
    appendSentence(line, excerpt((m_opened.notices + list.notices).join(u' '), maxNoticeLength));
    if (m_box->isTruncated())
        appendSentence(line, tr("The list is too long to edit here, so only its start is shown."));
    return line;
}

void ListPanel::load(const QString &name, const std::function<Fallible<OpenedList>()> &open)
{
    m_summary->setText(tr("Reading %1…").arg(printable(name)));
    m_loading.start(open, [this](Fallible<OpenedList> opened) {
        if (!opened) {
            m_whenRead = {};
            showParsedList();
            Q_EMIT failed(opened.problem().message);
            return;
        }
        const EditableList content = std::exchange(opened->list, {});
        m_box->setText(content.text);
        m_pickers->setChoices(content.choices, opened->origin.encoding);
        m_opened = std::move(*opened);
        if (origin().paths.size() == 1)
            Q_EMIT fileOpened(origin().paths.first());
    });
}

} // namespace batchfetch::ui
