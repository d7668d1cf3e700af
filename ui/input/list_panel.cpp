#include "input/list_panel.h"

#include "common/background.h"
#include "common/look.h"
#include "input/list_pickers.h"
#include "input/paste_box.h"
#include "runs/settings/settings.h"

#include <QFileInfo>
#include <QLabel>
#include <QVBoxLayout>

namespace batchfetch::ui {
namespace {

/// Many files or sitemaps may each have some, and the results need the room.
constexpr qsizetype longestNotices = 900;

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

    m_readTimer.setSingleShot(true);
    m_readTimer.setInterval(std::chrono::milliseconds(120));
    m_readTimer.callOnTimeout(this, &ListPanel::read);
    connect(m_box, &PasteBox::edited, this, &ListPanel::onEdited);
    connect(m_box, &PasteBox::replacing, this, [this] {
        ListOptions kept = choices();
        kept.fileName.clear();
        kept.sheet.clear();
        kept.forceTable = kept.readsSitemaps = false;
        m_pickers->setChoices(kept);
    });
    connect(m_box, &PasteBox::filesDropped, this, &ListPanel::filesDropped);
    connect(m_pickers, &ListPickers::changed, this, &ListPanel::readSoon);
    connect(m_pickers, &ListPickers::encodingChosen, this, [this](const QString &name) {
        load(choices().fileName, std::bind_front(OpenedList::ofBytes, m_opened.bytes, choices(),
                                                 ListOrigin{origin().paths, name}));
    });
    connect(m_pickers, &ListPickers::sheetChosen, this, [this](const QString &name) {
        const ListOptions other{.fileName = choices().fileName, .baseUrl = choices().baseUrl, .sheet = name};
        load(other.fileName,
             std::bind_front(OpenedList::ofBytes, m_opened.bytes, other, ListOrigin{origin().paths}));
    });
    showReading();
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
        load(tr("%1 files").arg(paths.size()), std::bind_front(OpenedList::ofFiles, paths));
}

void ListPanel::showNotices(const QStringList &notices)
{
    m_opened.notices = notices;
    showReading();
}

void ListPanel::whenRead(std::function<void()> then)
{
    if (!m_loading && !m_working && !m_outdated)
        return then();
    m_whenRead = std::move(then);
    if (m_outdated)
        read();
}

void ListPanel::onEdited()
{
    ++m_latestLoad;
    m_loading = false;
    m_opened = {};
    if (text().isEmpty())
        m_pickers->setChoices({});
    readSoon();
    if (m_box->isAbridged())
        m_summary->setText(description());
}

void ListPanel::readSoon()
{
    m_outdated = true;
    m_readTimer.start();
    Q_EMIT changed();
}

void ListPanel::read()
{
    if (m_working)
        return;
    m_readTimer.stop();
    m_working = true;
    m_outdated = false;
    runInBackground(
        this, [typed = list()] { return parseEditedList(typed.text, typed.choices); },
        [this](ParsedList reading) {
            m_working = false;
            if (m_outdated)
                return read();
            m_reading = std::move(reading);
            showReading();
            Q_EMIT readingChanged();
            if (m_whenRead && !m_loading)
                std::exchange(m_whenRead, {})();
        });
}

void ListPanel::showReading()
{
    m_summary->setText(description());
    m_pickers->showFor(m_reading, !m_opened.bytes.isEmpty() && m_opened.sheets.isEmpty(), m_opened.sheets);
    m_pickers->offerExcelEncoding(needsEncoding());
    Q_EMIT descriptionChanged();
}

QString ListPanel::description() const
{
    if (needsEncoding())
        return m_opened.damage;
    if (m_box->isAbridged() && (m_outdated || m_working))
        return tr("Reading the list…");
    const RunList &list = *m_reading.list;
    if (choices().readsSitemaps && !list.rows.isEmpty()) {
        return m_opened.notices.isEmpty()
                   ? tr("Fetch will read the sitemap, and then check every page in it.")
                   : excerpt(m_opened.notices.join(u' '), longestNotices);
    }
    QString line = list.shape.rows == 0 ? tr("No URLs yet.") : list.shape.describe() + u'.';
    if (!m_reading.problem.isEmpty())
        line = m_reading.problem;
    if (m_reading.hasPaths && !list.lacksBase && choices().baseUrl.isEmpty())
        appendSentence(line, tr("Rows that are only paths need a base URL."));
    if (!m_reading.hasPaths && !list.rows.isEmpty() && !choices().baseUrl.isEmpty()) {
        appendSentence(line,
                       tr("No row is a path, so the base URL is not used. To send whole URLs to another "
                          "server, use %1 in the options.")
                           .arg(nameOf(u"connect-to", Naming::Labels)));
    }
    if (const auto &map = m_reading.mightBeMap) {
        appendSentence(line, tr("This looks like a redirect map from “%1” to “%2”.")
                                 .arg(excerpt(map->from, 40), excerpt(map->to, 40)));
    }
    if (m_reading.mightBeSitemap)
        appendSentence(line, tr("To check a whole site from its sitemap, tick the box below."));
    appendSentence(line, excerpt((m_opened.notices + list.notices).join(u' '), longestNotices));
    if (m_box->isAbridged())
        appendSentence(line, tr("The list is too long to edit here, so only its start is shown."));
    return line;
}

void ListPanel::load(const QString &name, const std::function<Fallible<OpenedList>()> &open)
{
    m_loading = true;
    const quint64 thisLoad = ++m_latestLoad;
    m_summary->setText(tr("Reading %1…").arg(printable(name)));
    runInBackground(this, open, [this, thisLoad](Fallible<OpenedList> opened) {
        if (thisLoad != m_latestLoad)
            return;
        m_loading = false;
        if (!opened) {
            m_whenRead = {};
            showReading();
            Q_EMIT failed(opened.problem().message);
            return;
        }
        const EditableList content = std::exchange(opened->list, {});
        m_box->setText(content.text);
        m_pickers->setChoices(content.choices, opened->origin.encoding);
        m_opened = std::move(*opened);
    });
}

} // namespace batchfetch::ui
