#pragma once

#include "input/opened_list.h"

#include <QTimer>
#include <QWidget>

class QLabel;

namespace batchfetch::ui {

class ListPickers;
class PasteBox;

/// The paste box, a live line on how its text reads, and the pickers. Reading is done in the background.
class ListPanel : public QWidget {
    Q_OBJECT

public:
    explicit ListPanel(QWidget *parent = nullptr);

    [[nodiscard]] const QString &text() const;
    [[nodiscard]] const ListOptions &choices() const;
    [[nodiscard]] EditableList list() const { return {text(), choices()}; }
    [[nodiscard]] const ListOrigin &origin() const { return m_opened.origin; }
    void setList(const QString &text, const ListOptions &choices, const ListOrigin &origin = {});
    /// Several become one list.
    void openFiles(const QStringList &paths);
    /// Under the box, until the next edit: how the reading of its sitemaps went.
    void showNotices(const QStringList &notices);
    [[nodiscard]] bool isUnused() const { return text().isEmpty() && !m_loading && !needsEncoding(); }
    /// A file has been opened that did not decode.
    [[nodiscard]] bool needsEncoding() const { return !m_opened.damage.isEmpty(); }

    [[nodiscard]] const ParsedList &reading() const { return m_reading; }
    /// What the line under the box says.
    [[nodiscard]] QString description() const;
    /// Calls `then` as soon as reading() is that of the present text. A later call replaces it.
    void whenRead(std::function<void()> then);

Q_SIGNALS:
    void changed();
    void readingChanged();
    void descriptionChanged();
    void failed(const QString &message);
    void filesDropped(const QStringList &paths);

private:
    void onEdited();
    void readSoon();
    void read();
    void showReading();
    void load(const QString &name, const std::function<Fallible<OpenedList>()> &open);

    PasteBox *m_box;
    QLabel *m_summary;
    ListPickers *m_pickers;
    QTimer m_readTimer;
    ParsedList m_reading;
    std::function<void()> m_whenRead;
    /// Kept until its text is edited. The text itself is in the box.
    OpenedList m_opened;
    /// A slow load may end after a later load or edit, and is then dropped.
    quint64 m_latestLoad = 0;
    bool m_loading = false;
    bool m_working = false;
    bool m_outdated = false;
};

} // namespace batchfetch::ui
