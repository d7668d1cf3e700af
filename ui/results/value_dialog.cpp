#include "results/value_dialog.h"

#include "base/http.h"
#include "checks/content/extraction.h"
#include "common/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>

namespace batchfetch::ui {
namespace {

constexpr int exampleRole = Qt::UserRole + 1;

QList<FetchResult> pagesHeldFor(const RunRows &rows)
{
    constexpr qsizetype maxPages = 30;
    // A body that does not pass is mostly an error page, so passing rows come first.
    QList<qsizetype> indexes = rows.indexesWhere(passed) + rows.indexesWhere(needsAttention);
    indexes.removeIf([&](qsizetype index) { return !rows.hasBody(index); });
    QList<FetchResult> pages;
    // Without pages, the dialog only lacks its preview.
    std::ignore = rows.forEach(indexes.mid(0, RunRows::rowsPerRead), [&](const Row &row) {
        if (row.record && isSuccessStatus(row.record->facts.status.value_or(0)))
            pages.append(row.record->facts);
        return pages.size() < maxPages;
    });
    return pages;
}

} // namespace

ValueDialog::ValueDialog(const RunRows &rows, Settings settings, ListLayout list, QWidget *parent)
    : QDialog(parent), m_settings(std::move(settings)), m_list(std::move(list)), m_pages(pagesHeldFor(rows)),
      m_name(new QLineEdit), m_kind(new QComboBox), m_expression(new QLineEdit),
      m_status(plainLabel(tr("About the preview"))),
      m_table(new QTableWidget(static_cast<int>(m_pages.size()), 2))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Add a Column from the Pages"));
    for (const auto &[label, kind, example] :
         {std::tuple(tr("CSS selector"), "css", tr(".price   or   meta[property=\"og:image\"]@content")),
          std::tuple(tr("XPath"), "xpath", tr("//th[.='Weight']/../td")),
          std::tuple(tr("JSON Pointer"), "json", tr("/items/0/price")),
          std::tuple(tr("Regular expression"), "regex", tr("(GTM-[A-Z0-9]+)"))}) {
        m_kind->addItem(label, QLatin1String(kind));
        m_kind->setItemData(m_kind->count() - 1, example, exampleRole);
    }
    if (mediaTypeOf(m_pages.value(0)).endsWith("json"))
        m_kind->setCurrentIndex(m_kind->findData(QStringLiteral("json")));
    buildLayout();
    connect(m_name, &QLineEdit::textChanged, this, &ValueDialog::onEdited);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &ValueDialog::onEdited);
    connect(m_expression, &QLineEdit::textChanged, this, &ValueDialog::onEdited);
    onEdited();
    preview();
}

void ValueDialog::buildLayout()
{
    m_name->setPlaceholderText(tr("price"));
    m_table->setAccessibleName(tr("Preview"));
    m_table->setHorizontalHeaderLabels({tr("Page"), tr("Value")});
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->verticalHeader()->hide();
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->setTextElideMode(Qt::ElideMiddle);
    for (int row = 0; row < m_table->rowCount(); ++row) {
        m_table->setItem(row, 0, new QTableWidgetItem(excerpt(m_pages.at(row).url)));
        m_table->setItem(row, 1, new QTableWidgetItem);
    }

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (const bool fetchesNow : {true, false}) {
        QPushButton *button =
            buttons->addButton(fetchesNow ? tr("Add and &Fetch") : tr("&Add"), QDialogButtonBox::AcceptRole);
        connect(button, &QPushButton::clicked, this, [this, fetchesNow] {
            m_settings.insert(QStringLiteral("extract"), rulesWithNewOne());
            accept();
            Q_EMIT added(m_settings, fetchesNow);
        });
        m_addButtons.append(button);
    }

    auto *form = new QFormLayout;
    for (const auto &[label, field] : {std::pair<QString, QWidget *>(tr("Column &name"), m_name),
                                       {tr("Find &by"), m_kind},
                                       {tr("&Expression"), m_expression}}) {
        field->setAccessibleName(QString(label).remove(u'&'));
        form->addRow(label, field);
    }
    auto *column = new QVBoxLayout(this);
    column->addLayout(form);
    column->addWidget(m_status);
    column->addWidget(m_table, 1);
    column->addWidget(buttons);
    m_addButtons.first()->setDefault(true);
    resize(fontMetrics().averageCharWidth() * 105, fontMetrics().height() * 30);
}

QString ValueDialog::ruleNamed(const QString &name) const
{
    return name + u'=' + m_kind->currentData().toString() + u':' + m_expression->text().trimmed();
}

QStringList ValueDialog::rulesWithNewOne() const
{
    return m_settings.value(QStringLiteral("extract")) << ruleNamed(m_name->text().trimmed());
}

void ValueDialog::onEdited()
{
    m_expression->setPlaceholderText(m_kind->currentData(exampleRole).toString());
    const bool hasExpression = !m_expression->text().trimmed().isEmpty();
    const auto settings = RunSettings::from({{QStringLiteral("extract"), rulesWithNewOne()}}, Naming::Labels);
    const auto accepted = settings ? settings->optionsFor({}, m_list) : settings.problem();
    if (!hasExpression || accepted)
        m_problem.clear();
    else if (m_name->text().trimmed().isEmpty())
        m_problem = tr("Type a name for the column.");
    else
        m_problem = accepted.problem().message;
    for (QPushButton *button : std::as_const(m_addButtons))
        button->setEnabled(hasExpression && m_problem.isEmpty());
    m_preview.cancel();
    m_typing.start();
}

void ValueDialog::preview()
{
    // The preview does not wait for a valid name.
    const auto rule = m_expression->text().trimmed().isEmpty()
                          ? Problem()
                          : Extraction::parse(ruleNamed(tr("this column")));
    if (!rule)
        return showValues({});
    m_preview.start(
        [rule = *rule, pages = m_pages](const std::stop_token &stop) {
            QList<Fallible<QString>> values;
            for (auto page = pages.begin(); page != pages.end() && !stop.stop_requested(); ++page) {
                const bool isCut = page->body.size() < page->bytes;
                values += Extraction::apply(
                    {rule}, *page, isCut ? tr("the preview has only the start of this page") : QString());
            }
            return values;
        },
        [this](const QList<Fallible<QString>> &values) { showValues(values); });
}

void ValueDialog::showValues(const QList<Fallible<QString>> &values)
{
    qsizetype found = 0;
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const Fallible<QString> value = values.value(row, QString());
        const bool isFound = value && !value->isEmpty();
        found += isFound ? 1 : 0;
        QTableWidgetItem *item = m_table->item(row, 1);
        if (isFound || values.isEmpty())
            item->setText(excerpt(*value, 300));
        else
            item->setText(tr("(%1)").arg(value ? tr("no value") : value.problem().message));
        item->setForeground(isFound ? palette().text() : mutedText(palette()));
    }
    QString status = tr("Type an expression to see its value in these pages.");
    if (m_pages.isEmpty())
        status =
            tr("There are no pages to preview. Fetch the list first, since pages are not saved with a run.");
    else if (!values.isEmpty())
        status = tr("Pages with a value: %1 of %2.").arg(formatCount(found), formatCount(values.size()));
    m_status->setText(m_problem.isEmpty() ? status : m_problem);
}

} // namespace batchfetch::ui
