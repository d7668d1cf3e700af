#pragma once

#include <QFrame>

class QToolButton;

namespace batchfetch::ui {

class SettingField;

/// Fields in columns, filled from the left with as many each as `heights` says. It is folded behind a button,
/// which is for the caller to place.
class OptionGroup : public QFrame {
    Q_OBJECT

public:
    OptionGroup(const QString &title, const QList<SettingField *> &fields, const QList<int> &heights,
                QWidget *parent);

    [[nodiscard]] QToolButton *button() const { return m_button; }
    /// The button says how the fields differ from a new tab's.
    void refreshButton();
    [[nodiscard]] bool isOpen() const { return !isHidden(); }
    void setOpen(bool open);
    /// As the user does it: the focus goes along.
    void toggle();

Q_SIGNALS:
    void opened();

private:
    QList<SettingField *> m_fields;
    QToolButton *m_button;
};

} // namespace batchfetch::ui
