#pragma once

#include <QWidget>

class QToolButton;

namespace batchfetch::ui {

class SettingField;

/// Fields in columns, filled from the left with as many each as `heights` says. It is in view until fold().
class OptionGroup : public QWidget {
    Q_OBJECT

public:
    OptionGroup(const QList<SettingField *> &fields, const QList<int> &heights, QWidget *parent);

    /// Puts it behind a button, which is for the caller to place.
    QToolButton *fold(const QString &caption);
    /// The button's caption counts the fields that differ from a new tab's.
    void refreshButton();
    void setOpen(bool open);
    /// For the keyboard: the focus goes along.
    void toggle();

Q_SIGNALS:
    void opened();

private:
    QList<SettingField *> m_fields;
    QToolButton *m_button = nullptr;
};

} // namespace batchfetch::ui
