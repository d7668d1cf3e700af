#pragma once

#include <QObject>
#include <QStringList>

namespace batchfetch::ui {

/// The lists and run files that were opened or saved last, the newest first.
class RecentFiles : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] const QStringList &paths() const { return m_paths; }
    void setPaths(const QStringList &paths);
    /// Takes off one that is no longer there.
    void note(const QString &path);

Q_SIGNALS:
    void changed();

private:
    QStringList m_paths;
};

} // namespace batchfetch::ui
