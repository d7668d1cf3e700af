#pragma once

#include "lists/parsed_list.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;

namespace batchfetch::ui {

/// The choices on how to read a list. Each is shown only when the list gives cause for it.
class ListPickers : public QWidget {
    Q_OBJECT

public:
    explicit ListPickers(QWidget *parent = nullptr);

    [[nodiscard]] const ListOptions &choices() const { return m_choices; }
    void setChoices(const ListOptions &choices, const QString &encoding = {});
    /// `sheets` are those of the workbook that the text is from, if it is at hand.
    void showFor(const ParsedList &reading, bool offerEncodings, const QStringList &sheets = {});
    void offerExcelEncoding(bool offered);

Q_SIGNALS:
    void changed();
    void encodingChosen(const QString &name);
    void sheetChosen(const QString &name);

private:
    QComboBox *addColumnPicker(const QString &label, const std::function<void(const QString &)> &choose);
    QCheckBox *addSwitch(const QString &label, bool &choice);
    void addOfferOfMap();
    void addField(const QString &label, QWidget *field);

    ListOptions m_choices;
    QComboBox *m_encoding;
    QPushButton *m_takeExcelEncoding;
    QComboBox *m_sheet;
    QCheckBox *m_forceTable = nullptr;
    QCheckBox *m_readsSitemaps = nullptr;
    QComboBox *m_urlColumn = nullptr;
    QComboBox *m_expectUrl = nullptr;
    QComboBox *m_expectStatus = nullptr;
    QComboBox *m_expectText = nullptr;
    QLineEdit *m_baseUrl;
    QPushButton *m_takeMap;
    MapColumns m_offeredMap;
};

} // namespace batchfetch::ui
