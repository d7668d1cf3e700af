#include "input/list_panel.h"

#include "common/background.h"
#include "common/look.h"
#include "input/list_pickers.h"
#include "input/paste_box.h"

#include <run/core_values.h>

#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>

namespace batchfetch::ui {

ListPanel::ListPanel(QWidget *beside, QWidget *parent)
    : QWidget(parent), m_box(new PasteBox), m_summary(plainLabel(tr("How the list was read"))),
      m_pickers(new ListPickers)
{
    auto *grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(m_box, 0, 0);
    grid->addWidget(beside, 0, 1);
    grid->addWidget(m_summary, 1, 0, 1, 2);
    grid->addWidget(m_pickers, 2, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(0, 1);
    grid->setHorizontalSpacing(12);
    m_box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    setFocusProxy(m_box);

    m_readTimer.setSingleShot(true);
    m_readTimer.setInterval(std::chrono::milliseconds(120));
    m_readTimer.callOnTimeout(this, &ListPanel::read);
    connect(m_box, &PasteBox::edited, this, &ListPanel::onEdited);
    connect(m_box, &PasteBox::replacing, this, [this] {
        ListOptions kept = choices();
        kept.fileName.clear();
        kept.forceTable = false;
        m_pickers->setChoices(kept);
    });
    connect(m_box, &PasteBox::filesDropped, this, &ListPanel::filesDropped);
    connect(m_pickers, &ListPickers::changed, this, &ListPanel::readSoon);
    connect(m_pickers, &ListPickers::encodingChosen, this, [this](const QString &name) {
        load(
            choices().fileName, [bytes = m_undecoded] { return bytes; }, name);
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

void ListPanel::setList(const QString &text, const ListOptions &choices)
{
    m_pickers->setChoices(choices);
    m_box->setText(text);
}

void ListPanel::openFile(const QString &path)
{
    load(QFileInfo(path).fileName(), [path] { return readListBytes(path); }, {});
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
    m_undecoded.clear();
    m_damaged = false;
    if (text().isEmpty())
        m_pickers->setChoices({});
    if (m_box->isAbridged())
        m_summary->setText(tr("Reading the list…"));
    readSoon();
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
        this, [list = text(), how = choices()] { return readEditedList(list, how); },
        [this](ListReading reading) {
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
    QString line =
        m_reading.list->shape.rows == 0 ? tr("No URLs yet.") : m_reading.list->shape.describe() + u'.';
    if (!m_reading.problem.isEmpty())
        line = m_reading.problem;
    if (m_damaged)
        appendSentence(line, tr("Some characters could not be read: choose the file's encoding."));
    if (m_reading.hasPaths && choices().baseUrl.isEmpty())
        appendSentence(line, tr("Rows that are only paths need a base URL."));
    for (const QString &notice : m_reading.list->notices)
        appendSentence(line, notice);
    if (m_box->isAbridged())
        appendSentence(line, tr("The list is too long to edit here, so only its start is shown."));
    m_summary->setText(line);
    m_pickers->showFor(m_reading, !m_undecoded.isEmpty());
}

void ListPanel::load(const QString &fileName, const std::function<Fallible<QByteArray>()> &bytes,
                     const QString &encoding)
{
    m_loading = true;
    const quint64 thisLoad = ++m_latestLoad;
    m_summary->setText(tr("Reading %1…").arg(printable(fileName)));
    using Loaded = std::pair<QByteArray, Fallible<ListText>>;
    runInBackground(
        this,
        [bytes, encoding] {
            const auto content = bytes();
            return content ? Loaded(*content, decodeList(*content, encoding)) : Loaded({}, content.problem());
        },
        [this, thisLoad, fileName, encoding](const Loaded &loaded) {
            if (thisLoad != m_latestLoad)
                return;
            const auto &[content, decoded] = loaded;
            m_loading = false;
            if (!decoded) {
                m_whenRead = {};
                showReading();
                Q_EMIT failed(printable(fileName) + QLatin1String(": ") + decoded.problem().message);
                return;
            }
            if (encoding.isEmpty())
                m_pickers->setChoices({.fileName = fileName});
            m_box->setText(decoded->text);
            m_damaged = decoded->damaged;
            if (m_damaged || !encoding.isEmpty())
                m_undecoded = content;
        });
}

} // namespace batchfetch::ui
