#pragma once

#include <run/list_reading.h>

#include <QWidget>

#include <functional>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace batchfetch::ui {

/// The choices on how to read a list. Each is shown only when the list gives cause for it.
class ListPickers : public QWidget {
    Q_OBJECT

public:
    explicit ListPickers(QWidget *parent = nullptr);

    [[nodiscard]] const ListOptions &choices() const { return m_choices; }
    void setChoices(const ListOptions &choices);
    void showFor(const ListReading &reading, bool offerEncodings);

Q_SIGNALS:
    void changed();
    void encodingChosen(const QString &name);

private:
    QComboBox *addColumnPicker(const QString &label, const std::function<void(const QString &)> &choose);
    void addField(const QString &label, QWidget *field);

    ListOptions m_choices;
    QComboBox *m_encoding;
    QCheckBox *m_forceTable;
    QComboBox *m_urlColumn = nullptr;
    QComboBox *m_expectUrl = nullptr;
    QComboBox *m_expectStatus = nullptr;
    QComboBox *m_expectText = nullptr;
    QLineEdit *m_baseUrl;
};

} // namespace batchfetch::ui
