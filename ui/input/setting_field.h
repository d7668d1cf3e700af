#pragma once

#include "runs/settings/settings.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace batchfetch::ui {

class PartsEditor;

/// The editor for one option. An empty field means the default, which is shown as the placeholder. Its values
/// are spelled as those of the option's flag, whatever units and parts the user sees.
class SettingField : public QWidget {
    Q_OBJECT

public:
    explicit SettingField(const Setting &setting, QWidget *parent = nullptr);

    [[nodiscard]] const Setting &setting() const { return m_setting; }
    /// Whether it is narrow enough to stand beside its label.
    [[nodiscard]] bool isShort() const;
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
    QWidget *makeSizeUnits();
    void setSize(const QString &bytes);
    void browse();

    const Setting &m_setting;
    QString m_problem;
    // Exactly one of these four exists, depending on the option's kind.
    QLineEdit *m_line = nullptr;
    QPlainTextEdit *m_lines = nullptr;
    QCheckBox *m_switch = nullptr;
    PartsEditor *m_parts = nullptr;
    /// Only a size has a choice of units.
    QComboBox *m_sizeUnit = nullptr;
};

} // namespace batchfetch::ui
