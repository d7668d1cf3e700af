#pragma once

#include "input/login_field.h"
#include "input/setting_field.h"

class QScrollArea;

namespace batchfetch::ui {

class GroupButton;

/// Has a field for every option, in groups of which one at a time can be open. The tab puts groups() beside
/// its results, where they take no rows from the table, and lays out the buttons() that open them.
class OptionsForm : public QObject {
    Q_OBJECT

public:
    explicit OptionsForm(QWidget *parent);

    [[nodiscard]] QWidget *groups() const { return m_panels; }
    [[nodiscard]] QWidget *buttons() const { return m_buttons; }
    [[nodiscard]] LoginField &login() const { return *m_login; }

    [[nodiscard]] Settings settings() const;
    void setSettings(const Settings &settings);
    /// The default of the per-host limit depends on the list.
    void setListCounts(const ListCounts &counts);
    /// Returns the error of the first invalid field, or an empty string.
    [[nodiscard]] QString problem() const;
    /// Validates the invalid fields again, since a file that they name may have been corrected.
    void checkAgain();
    void focusProblem();
    [[nodiscard]] bool hasOpenGroup() const { return m_openGroup.has_value(); }
    void openGroup(Setting::Group group);
    /// Closes the group if it is open. Otherwise opens it and focuses its first field.
    void toggleGroup(Setting::Group group);
    void closeGroups();

Q_SIGNALS:
    /// Emitted before changed() if a field was edited.
    void edited();
    /// Emitted when settings() or problem() may have changed.
    void changed();

private:
    struct GroupWidgets {
        QList<SettingField *> fields;
        QScrollArea *panel = nullptr;
        GroupButton *button = nullptr;
    };

    [[nodiscard]] SettingField *firstInvalidField() const;
    void refresh();

    QWidget *m_panels;
    QWidget *m_buttons;
    LoginField *m_login;
    QMap<Setting::Group, GroupWidgets> m_groups;
    std::optional<Setting::Group> m_openGroup;
    QList<SettingField *> m_fields;
    ListCounts m_listCounts;
};

} // namespace batchfetch::ui
