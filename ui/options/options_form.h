#pragma once

#include <run/settings.h>

#include <QObject>

class QWidget;

namespace batchfetch::ui {

class OptionGroup;
class SettingField;

/// A field for every option, in widgets for the page to place: the four that are always in view, the rest,
/// and the buttons that open the rest one group at a time.
class OptionsForm : public QObject {
    Q_OBJECT

public:
    explicit OptionsForm(QWidget *parent);

    [[nodiscard]] QWidget *mainFields() const { return m_main; }
    [[nodiscard]] QWidget *foldedFields() const { return m_folded; }
    [[nodiscard]] QWidget *buttons() const { return m_buttons; }
    [[nodiscard]] OptionGroup &checks() const { return *m_checks; }
    [[nodiscard]] OptionGroup &more() const { return *m_more; }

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
    void closeGroups();

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] SettingField *fieldAtFault() const;
    void refresh();

    QWidget *m_main = nullptr;
    QWidget *m_folded;
    QWidget *m_buttons;
    OptionGroup *m_checks = nullptr;
    OptionGroup *m_more = nullptr;
    QList<SettingField *> m_fields;
    ListShape m_shape;
};

} // namespace batchfetch::ui
