#pragma once

#include "base/single_shot_timer.h"
#include "tab/tab_state.h"

#include <QFuture>
#include <QLockFile>

namespace batchfetch::ui {

/// The state that is restored at the next start.
struct SavedState {
    QByteArray geometry;
    int currentTab = 0;
    QList<TabState> tabs;
    QStringList recentFiles{};
    QString exportFileType{};

    friend bool operator==(const SavedState &, const SavedState &) = default;
};

/// Leaves out passwords and headers.
QByteArray toJson(const SavedState &state);
/// Fails if the JSON is damaged or has a newer format.
Fallible<SavedState> stateFromJson(const QByteArray &json);

/// Stores the window's state in a file that only the user can read. The file is replaced atomically soon
/// after each change, so a crash loses only the latest changes.
class StateStore : public QObject {
    Q_OBJECT

public:
    StateStore(const QString &folder, std::function<SavedState()> capture, QObject *parent = nullptr);

    /// A file that cannot be used is renamed, and never overwritten.
    SavedState load();
    /// Returns the folder for the tabs' runs, or an empty string if this window's state is not saved. It must
    /// be called after load().
    [[nodiscard]] QString runFolder() const;
    void saveSoon();
    /// Blocks until the file is written.
    void saveNow();

Q_SIGNALS:
    void failed(const QString &message);

private:
    void saveInBackground();

    QString m_path;
    std::function<SavedState()> m_capture;
    QLockFile m_lock;
    SingleShotTimer m_timer{[this] { saveInBackground(); }, std::chrono::milliseconds(400)};
    QFuture<void> m_saving;
    SavedState m_saved;
};

} // namespace batchfetch::ui
