#pragma once

#include "runs/settings/settings.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;
class QToolButton;

namespace batchfetch::ui {

/// The editor for one option. An empty field means the default, which is shown as the placeholder.
class SettingField : public QWidget {
    Q_OBJECT

public:
    explicit SettingField(const Setting &setting, QWidget *parent = nullptr);

    [[nodiscard]] const Setting &setting() const { return m_setting; }
    [[nodiscard]] QStringList values() const;
    void setValues(const QStringList &values);
    void setPlaceholder(const QString &text);
    /// Validates the value, and reads any file that it names.
    void check();
    /// Returns the error that the last edit or check() found, or an empty string.
    [[nodiscard]] const QString &problem() const { return m_problem; }

Q_SIGNALS:
    void changed();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QWidget *makeEditor();
    void browse();

    const Setting &m_setting;
    QString m_problem;
    // Exactly one of these exists, depending on the option's kind.
    QLineEdit *m_line = nullptr;
    QPlainTextEdit *m_lines = nullptr;
    QCheckBox *m_switch = nullptr;
};

/// Has a field for every option, in collapsible groups. The tab lays out groups() and the buttons() that open
/// them.
class OptionsForm : public QObject {
    Q_OBJECT

public:
    explicit OptionsForm(QWidget *parent);

    [[nodiscard]] QWidget *groups() const { return m_panels; }
    [[nodiscard]] QWidget *buttons() const { return m_buttons; }

    [[nodiscard]] Settings settings() const;
    void setSettings(const Settings &settings);
    /// The default of the per-host limit depends on the list.
    void setListShape(const ListCounts &shape);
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
        QWidget *panel = nullptr;
        QToolButton *button = nullptr;
    };

    [[nodiscard]] SettingField *firstInvalidField() const;
    void refresh();

    QWidget *m_panels;
    QWidget *m_buttons;
    QMap<Setting::Group, GroupWidgets> m_groups;
    std::optional<Setting::Group> m_openGroup;
    QList<SettingField *> m_fields;
    ListCounts m_shape;
};

} // namespace batchfetch::ui
