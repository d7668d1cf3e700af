#pragma once

#include "window/saved_state.h"

#include <QFuture>
#include <QLockFile>
#include <QTimer>

namespace batchfetch::ui {

/// Keeps the window's state in a file that only the user can read. It is replaced whole, soon after each
/// change, so a crash loses at most the last moment.
class StateKeeper : public QObject {
    Q_OBJECT

public:
    StateKeeper(const QString &folder, std::function<SavedState()> capture, QObject *parent = nullptr);

    /// A file that cannot be used is set aside, never overwritten.
    SavedState load();
    /// After load(): where tabs may keep their runs. Empty if this window's state is not remembered.
    [[nodiscard]] QString runFolder() const;
    void saveSoon();
    /// Blocks until it is written.
    void saveNow();

Q_SIGNALS:
    void trouble(const QString &message);

private:
    void saveInBackground();

    QString m_path;
    std::function<SavedState()> m_capture;
    QLockFile m_lock;
    QTimer m_timer;
    QFuture<void> m_saving;
    SavedState m_saved;
};

} // namespace batchfetch::ui
