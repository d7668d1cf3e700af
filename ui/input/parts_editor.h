#pragma once

#include <QWidget>

class QGridLayout;
class QLineEdit;

namespace batchfetch::ui {

/// Edits values such as HOST:PORT:ADDRESS, with a field for each part and a row of fields for each value.
class PartsEditor : public QWidget {
    Q_OBJECT

public:
    struct Part {
        QString caption;
        QString example{};
        /// Its share of the row's width.
        int stretch = 3;
        bool isSecret = false;
    };

    /// If `repeats`, there is always an empty row for one more value.
    PartsEditor(QString label, QList<Part> parts, QChar separator, bool repeats);

    [[nodiscard]] QStringList values() const;
    void setValues(const QStringList &values);

Q_SIGNALS:
    void changed();

private:
    void addRow();
    [[nodiscard]] QString valueOf(const QList<QLineEdit *> &row) const;
    [[nodiscard]] QStringList partsOf(QString value) const;

    QString m_label;
    QList<Part> m_parts;
    QChar m_separator;
    bool m_repeats;
    QGridLayout *m_grid;
    QList<QList<QLineEdit *>> m_rows;
};

} // namespace batchfetch::ui
