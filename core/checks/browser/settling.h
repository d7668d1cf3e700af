#pragma once

#include <QJsonObject>

#include <chrono>

namespace batchfetch {

/// A quick look at a page whose network is quiet. It decides how long the page's timers are waited for: a
/// page with little on it may be a bot check or a redirect, while one with a long text is plainly finished.
struct Glance {
    using Time = std::chrono::milliseconds;

    /// `seen` is from read_page.js.
    static Glance of(const QJsonObject &seen);

    /// Whether the page shows nothing, or only that it is loading.
    [[nodiscard]] bool isPlaceholder() const;
    /// Whether it is a placeholder, or has little text and says somewhere that it is loading.
    [[nodiscard]] bool seemsToLoad() const;
    /// How long after parsing a single timer is waited for.
    [[nodiscard]] Time patienceForTimers(int status) const;
    /// The same for work that may never end: repeating timers, workers and sockets.
    [[nodiscard]] Time patienceForWork(int status) const;
    /// The same without any sign of work.
    [[nodiscard]] Time patience() const;

    QString title;
    /// The start of the visible text.
    QString text;
    bool hasMedia = false;
    bool hasScripts = false;

    friend bool operator==(const Glance &, const Glance &) = default;
};

} // namespace batchfetch
