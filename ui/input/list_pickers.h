#pragma once

#include "input/opened_list.h"

#include <QWidget>

#include <functional>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;

namespace batchfetch::ui {

/// What the user has said that a list is going to be.
enum class ListKind { Any, RedirectMap, Sitemap, Site };

/// The controls that choose how a list is read. Each is shown only if it applies to the list.
class ListPickers : public QWidget {
    Q_OBJECT

public:
    explicit ListPickers(QWidget *parent = nullptr);

    [[nodiscard]] const ListOptions &choices() const { return m_choices; }
    void setChoices(const ListOptions &choices, const QString &encoding = {});
    /// `file` is the file that the text came from. It is empty if the text was typed or edited.
    void showFor(const ParsedList &parsed, const OpenedList &file);

    /// Makes the choices for a list of this kind, and emits changed(). Returns false if `parsed` does not
    /// look like one.
    bool chooseAs(ListKind kind, const ParsedList &parsed);

Q_SIGNALS:
    void changed();
    void encodingChosen(const QString &name);
    void sheetChosen(const QString &name);

private:
    /// How much is checked, starting from one address.
    enum Reach { Page, Links, Sitemap, Site };

    QComboBox *addColumnPicker(const QString &label, const std::function<void(const QString &)> &choose);
    QCheckBox *addSwitch(const QString &label, bool &choice);
    void addReachButtons();
    void showReach();
    void addMapButton();
    void chooseMap(const MapColumns &map);
    void addField(const QString &label, QWidget *field);

    ListOptions m_choices;
    QComboBox *m_encoding;
    QPushButton *m_excelEncodingButton;
    QComboBox *m_sheet;
    QCheckBox *m_forceTable = nullptr;
    QWidget *m_reach;
    QButtonGroup *m_reachButtons;
    QCheckBox *m_readsLinks = nullptr;
    QComboBox *m_urlColumn = nullptr;
    QComboBox *m_expectUrl = nullptr;
    QComboBox *m_expectStatus = nullptr;
    QComboBox *m_expectText = nullptr;
    QComboBox *m_expectSha256 = nullptr;
    QLineEdit *m_baseUrl;
    QPushButton *m_mapButton;
    MapColumns m_offeredMap;
};

} // namespace batchfetch::ui
