#pragma once

#include <QProcess>

namespace batchfetch {

/// The names and paths under which Chromium, Chrome and Edge are installed, in order of preference.
QStringList usualBrowsers();

/// Runs one of them. What is written and read is the DevTools pipe.
class BrowserProcess : public QProcess {
public:
    /// The browser's files go into `folder`, which must outlive this object.
    explicit BrowserProcess(QString folder) : m_folder(std::move(folder)) {}
    /// Kills the browser with all of its helper processes, and waits until they are gone.
    ~BrowserProcess() override;
    Q_DISABLE_COPY_MOVE(BrowserProcess)

    /// The program must be set. Unless the browser `isVisible`, it is kept from the user's desktop.
    void launch(QStringList flags, bool isVisible);
    /// The file that gets its standard error.
    [[nodiscard]] QString logPath() const { return m_folder + QLatin1String("/log"); }

private:
    QString m_folder;
    /// Holds the browser and its helpers: a process group on Unix, and a job on Windows.
    qintptr m_group = 0;
};

} // namespace batchfetch
