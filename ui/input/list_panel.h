#pragma once

#include "base/single_shot_timer.h"
#include "common/background.h"
#include "input/list_pickers.h"

#include <QWidget>

class QLabel;

namespace batchfetch::ui {

class PasteBox;

/// Holds the paste box, a description of its list, and the pickers. It parses in the background.
class ListPanel : public QWidget {
    Q_OBJECT

public:
    explicit ListPanel(QWidget *parent = nullptr);

    [[nodiscard]] const QString &text() const;
    [[nodiscard]] const ListOptions &choices() const;
    [[nodiscard]] EditableList list() const { return {text(), choices()}; }
    [[nodiscard]] const ListOrigin &origin() const { return m_opened.origin; }
    void setList(const QString &text, const ListOptions &choices, const ListOrigin &origin = {});
    /// Merges several files into one list.
    void openFiles(const QStringList &paths);
    /// Reads the list's files again if they have changed. If that fails, it does not try again until they
    /// change once more.
    void followFiles();
    /// The first list that looks like one of this kind gets the choices for it.
    void expect(ListKind kind);
    /// Shows notices about the list's sitemaps below the box, until the next edit.
    void showNotices(const QStringList &notices);
    [[nodiscard]] bool isUnused() const
    {
        return text().isEmpty() && !m_loading.isRunning() && !needsEncoding();
    }
    /// Returns whether the file that was opened is not valid in its encoding.
    [[nodiscard]] bool needsEncoding() const { return !m_opened.encodingError.isEmpty(); }

    [[nodiscard]] const ParsedList &parsedList() const { return m_parsed; }
    /// Returns the text that is shown below the box.
    [[nodiscard]] QString description() const;
    /// Calls `then` as soon as the current text has been parsed. A later call replaces `then`.
    void whenRead(std::function<void()> then);

Q_SIGNALS:
    void changed();
    void parsedListChanged();
    void descriptionChanged();
    /// A single file has been read, and not refused.
    void fileOpened(const QString &path);
    void failed(const QString &message);
    void filesDropped(const QStringList &paths);

private:
    void onEdited();
    void parseSoon();
    void parse();
    void showParsedList();
    void load(const QString &name, const std::function<Fallible<OpenedList>()> &open);

    PasteBox *m_box;
    QLabel *m_summary;
    ListPickers *m_pickers;
    SingleShotTimer m_parseTimer{[this] { parse(); }, std::chrono::milliseconds(120)};
    ParsedList m_parsed;
    ListKind m_expected = ListKind::Any;
    std::function<void()> m_whenRead;
    /// The opened file, without its text, which is in the box. It is cleared by the first edit.
    OpenedList m_opened;
    LatestTask m_loading{this};
    LatestTask m_parsing{this};
    /// Whether the text or the choices have changed since the last parse started.
    bool m_outdated = false;
};

} // namespace batchfetch::ui
