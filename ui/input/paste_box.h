#pragma once

#include <QPlainTextEdit>

class QMimeData;

namespace batchfetch::ui {

/// The editor for a list. If the text is too large to lay out quickly, only its start is shown. The user can
/// then append to it, replace it or clear it, but not edit it.
class PasteBox : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit PasteBox(QWidget *parent = nullptr);

    [[nodiscard]] const QString &text() const { return m_text; }
    void setText(const QString &text);
    [[nodiscard]] bool isTruncated() const { return isReadOnly(); }

Q_SIGNALS:
    void edited();
    /// Emitted before a paste replaces the whole text.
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
    bool m_updating = false;
};

/// Returns the paths of the local files in a drag or on the clipboard.
QStringList localFiles(const QMimeData &data);

} // namespace batchfetch::ui
