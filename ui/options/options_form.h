#pragma once

#include <run/settings.h>

#include <QObject>

class QToolButton;

namespace batchfetch::ui {

class SettingField;

/// A field for every option, in two widgets for the page to place: the four that are always in view, and the
/// rest behind a button.
class OptionsForm : public QObject {
    Q_OBJECT

public:
    explicit OptionsForm(QWidget *parent);

    [[nodiscard]] QWidget *mainFields() const { return m_main; }
    [[nodiscard]] QWidget *moreFields() const { return m_more; }
    [[nodiscard]] QToolButton *moreButton() const { return m_moreButton; }

    /// What the window has on, unlike the command.
    static Settings ofNewTab();

    [[nodiscard]] Settings settings() const;
    void setSettings(const Settings &settings);
    /// The default of the per-host limit depends on the list.
    void setListShape(const ListShape &shape);
    /// What is wrong with the first field at fault, or an empty string.
    [[nodiscard]] QString problem() const;
    /// What is allowed but probably not meant, or an empty string.
    [[nodiscard]] QString warning() const;
    /// A file that a field names may have been mended since it was typed.
    void checkAgain();
    void focusProblem();
    /// For the keyboard: the focus goes along.
    void toggleMore();

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] SettingField *fieldAtFault() const;
    void refresh();

    QWidget *m_main;
    QWidget *m_more;
    QToolButton *m_moreButton;
    QList<SettingField *> m_fields;
    ListShape m_shape;
};

} // namespace batchfetch::ui
