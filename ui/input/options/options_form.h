#pragma once

#include "runs/settings/settings.h"

#include <QObject>

class QWidget;

namespace batchfetch::ui {

class OptionGroup;
class SettingField;

/// A field for every option, in widgets for the page to place: the groups, and the buttons that open them one
/// at a time.
class OptionsForm : public QObject {
    Q_OBJECT

public:
    explicit OptionsForm(QWidget *parent);

    [[nodiscard]] QWidget *groups() const { return m_folded; }
    [[nodiscard]] QWidget *buttons() const { return m_buttons; }
    [[nodiscard]] OptionGroup &group(Setting::Group group) const { return *m_groups.value(group); }

    [[nodiscard]] Settings settings() const;
    void setSettings(const Settings &settings);
    /// The default of the per-host limit depends on the list.
    void setListShape(const ListShape &shape);
    /// What is wrong with the first field at fault, or an empty string.
    [[nodiscard]] QString problem() const;
    /// A file that a field names may have been mended since it was typed.
    void checkAgain();
    void focusProblem();
    [[nodiscard]] bool hasOpenGroup() const;
    void closeGroups();

Q_SIGNALS:
    /// Before changed(), if a field is the cause.
    void edited();
    /// settings() or problem() may have.
    void changed();

private:
    [[nodiscard]] SettingField *fieldAtFault() const;
    void refresh();

    QWidget *m_folded;
    QWidget *m_buttons;
    QMap<Setting::Group, OptionGroup *> m_groups;
    QList<SettingField *> m_fields;
    ListShape m_shape;
};

} // namespace batchfetch::ui
