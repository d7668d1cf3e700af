#include "input/parts_editor.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

namespace batchfetch::ui {

PartsEditor::PartsEditor(QString label, QList<Part> parts, QChar separator, bool repeats)
    : m_label(std::move(label)), m_parts(std::move(parts)), m_separator(separator), m_repeats(repeats),
      m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setSpacing(2);
    for (int column = 0; column < m_parts.size(); ++column) {
        auto *caption = new QLabel(m_parts.at(column).caption);
        caption->setForegroundRole(QPalette::PlaceholderText);
        m_grid->addWidget(caption, 0, column);
        m_grid->setColumnStretch(column, m_parts.at(column).stretch);
    }
    addRow();
    setFocusProxy(m_rows.first().first());
}

QStringList PartsEditor::values() const
{
    QStringList all;
    for (const QList<QLineEdit *> &row : m_rows)
        all.append(valueOf(row));
    all.removeAll(QString());
    return all;
}

void PartsEditor::setValues(const QStringList &values)
{
    // Filling the last row adds another.
    for (qsizetype row = 0; row < m_rows.size(); ++row) {
        const QStringList parts = partsOf(values.value(row));
        for (qsizetype column = 0; column < m_parts.size(); ++column)
            m_rows.at(row).at(column)->setText(parts.value(column));
    }
}

void PartsEditor::addRow()
{
    QWidget *previous = m_rows.isEmpty() ? nullptr : m_rows.last().last();
    QList<QLineEdit *> row;
    for (const Part &part : std::as_const(m_parts)) {
        auto *field = new QLineEdit;
        field->setAccessibleName(tr("%1: %2").arg(m_label, part.caption));
        field->setPlaceholderText(m_rows.isEmpty() ? part.example : QString());
        field->setEchoMode(part.isSecret ? QLineEdit::Password : QLineEdit::Normal);
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_grid->addWidget(field, static_cast<int>(m_rows.size()) + 1, static_cast<int>(row.size()));
        if (previous)
            setTabOrder(std::exchange(previous, field), field);
        connect(field, &QLineEdit::textChanged, this, [this] {
            if (m_repeats && !valueOf(m_rows.last()).isEmpty())
                addRow();
            Q_EMIT changed();
        });
        row.append(field);
    }
    m_rows.append(row);
}

QString PartsEditor::valueOf(const QList<QLineEdit *> &row) const
{
    QStringList parts;
    for (const QLineEdit *field : row)
        parts.append(field->echoMode() == QLineEdit::Password ? field->text() : field->text().trimmed());
    // A whole value may have been pasted into the first field.
    const bool isAlone = parts.sliced(1).join(QString()).isEmpty();
    return isAlone && (parts.first().isEmpty() || parts.first().contains(m_separator))
               ? parts.first()
               : parts.join(m_separator);
}

QStringList PartsEditor::partsOf(QString value) const
{
    QStringList parts;
    while (parts.size() < m_parts.size() - 1) {
        // An IPv6 address has its colons in brackets.
        const qsizetype end =
            value.indexOf(m_separator, value.startsWith(u'[') ? value.indexOf(u']') + 1 : 0);
        if (end < 0)
            break;
        parts.append(value.first(end));
        value.remove(0, end + 1);
    }
    return parts << value;
}

} // namespace batchfetch::ui
