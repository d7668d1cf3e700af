#pragma once

#include <QPlainTextEdit>

class QMimeData;

namespace batchfetch::ui {

/// Holds a list's text. One that is too large to lay out quickly is kept aside, and only its start is shown:
/// it can then be added to, replaced or cleared, but not edited.
class PasteBox : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit PasteBox(QWidget *parent = nullptr);

    [[nodiscard]] const QString &text() const { return m_text; }
    void setText(const QString &text);
    [[nodiscard]] bool isAbridged() const { return isReadOnly(); }

Q_SIGNALS:
    void edited();
    /// A paste is about to take the place of everything.
    void replacing();
    void filesDropped(const QStringList &paths);

protected:
    void insertFromMimeData(const QMimeData *source) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    void onTyped();
    void alignColumns();
    [[nodiscard]] bool isAllSelected() const;

    QString m_text;
    bool m_showing = false;
};

/// The local files in a drag or on the clipboard.
QStringList localFiles(const QMimeData &data);

} // namespace batchfetch::ui
