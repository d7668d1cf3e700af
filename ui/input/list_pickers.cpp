#include "input/list_pickers.h"

#include "base/text.h"
#include "common/widgets.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QRegularExpression>

namespace batchfetch::ui {
namespace {

void fill(QComboBox &picker, const QStringList &names, const QString &none, const QString &current)
{
    picker.clear();
    if (!none.isEmpty())
        picker.addItem(none, QString());
    for (const QString &name : names)
        picker.addItem(excerpt(name, 60), name);
    picker.setCurrentIndex(std::max(0, picker.findData(current)));
}

} // namespace

ListPickers::ListPickers(QWidget *parent)
    : QWidget(parent), m_encoding(new QComboBox),
      m_excelEncodingButton(pushButton(tr("Read as Windows-1252"))), m_sheet(new QComboBox),
      m_reach(new QWidget), m_reachButtons(new QButtonGroup(this)), m_baseUrl(new QLineEdit),
      m_mapButton(pushButton(tr("Check as a redirect map"),
                             tr("Fetch each old URL, and expect it to redirect to its new URL.")))
{
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(10);

    for (const char *name :
         {"UTF-8", "windows-1252", "windows-1250", "windows-1251", "windows-1253", "windows-1254",
          "windows-1255", "windows-1256", "macintosh", "Shift_JIS", "GB18030", "Big5", "EUC-KR", "UTF-16LE"})
        m_encoding->addItem(QLatin1String(name));
    connect(m_encoding, &QComboBox::textActivated, this, &ListPickers::encodingChosen);
    connect(m_excelEncodingButton, &QPushButton::clicked, this,
            [this] { Q_EMIT encodingChosen(excelEncoding.toString()); });
    row->addWidget(m_excelEncodingButton, 0, Qt::AlignBottom);
    addField(tr("Encoding"), m_encoding);

    connect(m_sheet, &QComboBox::activated, this,
            [this] { Q_EMIT sheetChosen(m_sheet->currentData().toString()); });
    m_sheet->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_sheet->setMinimumWidth(fontMetrics().averageCharWidth() * 9);
    addField(tr("Sheet"), m_sheet);

    m_forceTable = addSwitch(tr("Read as a table"), m_choices.forceTable);
    addReachButtons();
    m_readsLinks = addSwitch(tr("Also check the links on each page"), m_choices.readsLinks);
    addMapButton();

    const auto into = [](QString &choice) { return [&choice](const QString &name) { choice = name; }; };
    m_urlColumn =
        addColumnPicker(tr("URL column"), [this](const QString &name) { m_choices.urlColumns = {name}; });
    m_expectUrl = addColumnPicker(tr("Expected URL"), into(m_choices.expectUrlColumn));
    m_expectUrl->setToolTip(tr("For a redirect map: the column with each row's expected final URL."));
    m_expectStatus = addColumnPicker(tr("Expected status"), into(m_choices.expectStatusColumn));
    m_expectStatus->setToolTip(tr("For a redirect map: the column with each row's expected status."));
    m_expectText = addColumnPicker(tr("Expected text"), [this](const QString &name) {
        m_choices.expectTextColumns = name.isEmpty() ? QStringList() : QStringList{name};
    });
    m_expectText->setToolTip(tr("The column with a text that each row's page should show."));
    m_expectSha256 = addColumnPicker(tr("Expected SHA-256"), into(m_choices.expectSha256Column));
    m_expectSha256->setToolTip(tr("The column with the checksum that each row's download must have."));

    m_baseUrl->setPlaceholderText(tr("https://example.com"));
    m_baseUrl->setToolTip(tr("Rows that start with / are resolved against this URL."));
    m_baseUrl->setMinimumWidth(fontMetrics().averageCharWidth() * 16);
    connect(m_baseUrl, &QLineEdit::textEdited, this, [this](const QString &text) {
        m_choices.baseUrl = text.trimmed();
        Q_EMIT changed();
    });
    addField(tr("Base URL"), m_baseUrl);
    row->setStretchFactor(m_baseUrl->parentWidget(), 1);
    m_baseUrl->parentWidget()->setMaximumWidth(fontMetrics().averageCharWidth() * 54);
    row->addStretch();
    showFor({}, {});
}

void ListPickers::setChoices(const ListOptions &choices, const QString &encoding)
{
    m_choices = choices;
    m_encoding->setCurrentIndex(std::max(0, m_encoding->findText(encoding)));
    m_forceTable->setChecked(choices.forceTable);
    showReach();
    m_baseUrl->setText(choices.baseUrl);
}

void ListPickers::showFor(const ParsedList &parsed, const OpenedList &file)
{
    const QStringList &sheets = file.sheets;
    const bool offerEncodings = !file.bytes.isEmpty() && sheets.isEmpty();
    m_excelEncodingButton->setVisible(!file.encodingError.isEmpty());
    fill(*m_sheet, sheets, {}, m_choices.sheet);
    const QStringList &names = parsed.list->tableColumns;
    // A choice that made the list unreadable must stay visible, so that the user can undo it.
    const bool keepColumns =
        !parsed.problem.isEmpty() && !m_choices.expectUrlColumn.isEmpty() && m_urlColumn->count() > 0;
    if (!keepColumns) {
        fill(*m_urlColumn, names, {}, names.value(parsed.list->urlColumn));
        fill(*m_expectUrl, names, tr("(none)"), m_choices.expectUrlColumn);
        fill(*m_expectStatus, names, tr("(none)"), m_choices.expectStatusColumn);
        fill(*m_expectText, names, tr("(none)"), m_choices.expectTextColumns.value(0));
        fill(*m_expectSha256, names, tr("(none)"), m_choices.expectSha256Column);
    }
    m_offeredMap = parsed.mightBeMap.value_or(MapColumns());
    m_mapButton->setVisible(parsed.mightBeMap.has_value());
    const bool showColumns = keepColumns || names.size() > 1;
    const bool showBase =
        parsed.hasPaths || file.needsBaseUrl || !m_baseUrl->text().isEmpty() || m_baseUrl->hasFocus();
    const bool showTable = parsed.mightBeTable || m_choices.forceTable;
    for (const QComboBox *picker : {m_urlColumn, m_expectUrl, m_expectStatus, m_expectText})
        picker->parentWidget()->setVisible(showColumns);
    static const QRegularExpression checksum(QStringLiteral(R"(sha.?2|\bsha\b|sum(s|me)?\b|hash|digest)"),
                                             QRegularExpression::CaseInsensitiveOption);
    m_expectSha256->parentWidget()->setVisible(
        showColumns && (!names.filter(checksum).isEmpty() || m_expectSha256->currentIndex() > 0));
    m_baseUrl->parentWidget()->setVisible(showBase);
    m_encoding->parentWidget()->setVisible(offerEncodings);
    m_forceTable->setVisible(showTable);
    const bool offersReach = parsed.isOneAddress || m_choices.readsSitemaps || m_choices.crawls;
    m_reach->setVisible(offersReach);
    m_readsLinks->setVisible(m_choices.readsSitemaps || (!offersReach && m_choices.readsLinks));
    showReach();
    m_sheet->parentWidget()->setVisible(sheets.size() > 1);
    setVisible(showColumns || showBase || showTable || offerEncodings || offersReach ||
               m_choices.readsLinks || sheets.size() > 1);
}

QComboBox *ListPickers::addColumnPicker(const QString &label,
                                        const std::function<void(const QString &)> &choose)
{
    auto *picker = new QComboBox;
    picker->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    picker->setMinimumContentsLength(10);
    // The window must not grow when all pickers are visible.
    picker->setMinimumWidth(fontMetrics().averageCharWidth() * 9);
    connect(picker, &QComboBox::activated, this, [this, picker, choose] {
        choose(picker->currentData().toString());
        Q_EMIT changed();
    });
    addField(label, picker);
    return picker;
}

QCheckBox *ListPickers::addSwitch(const QString &label, bool &choice)
{
    auto *box = new QCheckBox(label);
    box->setAccessibleName(label);
    connect(box, &QCheckBox::clicked, this, [this, &choice](bool checked) {
        choice = checked;
        Q_EMIT changed();
    });
    layout()->addWidget(box);
    layout()->setAlignment(box, Qt::AlignBottom);
    return box;
}

void ListPickers::addReachButtons()
{
    auto *row = new QHBoxLayout(m_reach);
    row->setContentsMargins({});
    row->setSpacing(14);
    row->addWidget(new QLabel(tr("Check:")));
    for (const auto &[reach, label, tip] :
         {std::tuple(Page, tr("This page only"), tr("Fetch just this address.")),
          std::tuple(Links, tr("Its links"),
                     tr("Also fetch each link, image, script and stylesheet on the page.")),
          std::tuple(Sitemap, tr("Its sitemap"),
                     tr("Fetch the pages in the site's sitemap, which each Fetch reads again.")),
          std::tuple(Site, tr("The whole site"),
                     tr("Go from page to page, and check every link on them."))}) {
        auto *button = new QRadioButton(label);
        button->setAccessibleName(label);
        button->setToolTip(tip);
        m_reachButtons->addButton(button, reach);
        row->addWidget(button);
    }
    connect(m_reachButtons, &QButtonGroup::idClicked, this, [this](int reach) {
        m_choices.readsLinks = reach == Links;
        m_choices.readsSitemaps = reach == Sitemap;
        m_choices.crawls = reach == Site;
        Q_EMIT changed();
    });
    layout()->addWidget(m_reach);
    layout()->setAlignment(m_reach, Qt::AlignBottom);
}

void ListPickers::showReach()
{
    const Reach reach = m_choices.crawls          ? Site
                        : m_choices.readsSitemaps ? Sitemap
                        : m_choices.readsLinks    ? Links
                                                  : Page;
    m_reachButtons->button(reach)->setChecked(true);
    m_readsLinks->setChecked(m_choices.readsLinks);
}

void ListPickers::addMapButton()
{
    connect(m_mapButton, &QPushButton::clicked, this, [this] {
        (m_baseUrl->isVisible() ? m_baseUrl : static_cast<QWidget *>(m_expectUrl))->setFocus();
        chooseMap(m_offeredMap);
    });
    layout()->addWidget(m_mapButton);
    layout()->setAlignment(m_mapButton, Qt::AlignBottom);
}

void ListPickers::chooseMap(const MapColumns &map)
{
    m_choices.urlColumns = {map.from};
    m_choices.expectUrlColumn = map.to;
    if (!map.status.isEmpty())
        m_choices.expectStatusColumn = map.status;
    Q_EMIT changed();
}

bool ListPickers::chooseAs(ListKind kind, const ParsedList &parsed)
{
    if (kind == ListKind::RedirectMap && parsed.mightBeMap) {
        chooseMap(*parsed.mightBeMap);
        return true;
    }
    const bool fits =
        kind == ListKind::Site ? parsed.isOneAddress : kind == ListKind::Sitemap && parsed.mightBeSitemap;
    QAbstractButton *button = m_reachButtons->button(kind == ListKind::Site ? Site : Sitemap);
    if (!fits || button->isChecked())
        return false;
    button->click();
    return true;
}

void ListPickers::addField(const QString &label, QWidget *field)
{
    auto *group = new QWidget;
    auto *caption = new QLabel(label);
    auto *pair = new QVBoxLayout(group);
    pair->setContentsMargins({});
    pair->setSpacing(1);
    pair->addWidget(caption);
    pair->addWidget(field);
    caption->setBuddy(field);
    field->setAccessibleName(label);
    layout()->addWidget(group);
}

} // namespace batchfetch::ui
