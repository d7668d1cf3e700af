#pragma once

#include "base/single_shot_timer.h"
#include "checks/browser/devtools.h"
#include "checks/browser/profile.h"
#include "system/browser_process.h"

#include <batchfetch/fetch_options.h>

namespace batchfetch {

/// Returns the path of the browser that `chosen` or else BATCHFETCH_BROWSER names, or else of the first that
/// is installed.
Fallible<QString> findBrowser(const QString &chosen);
/// Starts that browser once, to see whether it can be used. It blocks, and remembers a success.
std::optional<Problem> checkBrowser(const QString &chosen);

/// One running Chromium, Chrome or Edge, on a temporary profile. Only its tabs can reach the network.
/// Destruction kills it, and removes the profile.
class Browser : public QObject {
    Q_OBJECT

public:
    enum class Mode { Headless, Visible };

    /// Of `options`, it uses those about certificates. It emits nothing before the event loop runs.
    Browser(const QString &chosen, const FetchOptions &options, Mode mode);
    ~Browser() override;
    Q_DISABLE_COPY_MOVE(Browser)

    [[nodiscard]] bool isReady() const { return m_isReady; }
    [[nodiscard]] bool isVisible() const { return m_mode == Mode::Visible; }
    DevTools &devTools() { return m_devTools; }
    /// Treats the browser as dead, because it has stopped answering.
    void giveUp();

Q_SIGNALS:
    void ready();
    /// It could not start, or has died. It is emitted once, and a slot may delete the browser.
    void ended(const QString &why);

private:
    std::optional<Problem> start(const QString &chosen, const FetchOptions &options);
    [[nodiscard]] QString describeExit() const;
    void end(const QString &why);

    Mode m_mode;
    BrowserProfile m_profile;
    BrowserProcess m_process{m_profile.path()};
    DevTools m_devTools{m_process};
    SingleShotTimer m_startLimit{[this] { giveUp(); }, std::chrono::seconds(30)};
    bool m_isReady = false;
    bool m_hasEnded = false;
};

} // namespace batchfetch
