#pragma once

#include <QStringList>

#include <functional>

namespace batchfetch::bench {

struct Work {
    QStringList urls;
    int concurrency = 16;
    int perHost = 16;
    int timeoutSeconds = 30;
    /// The host answers 429 to more than ten requests a second. Programs then get their flags for that.
    enum class Limit { None, Unknown, Told } limit = Limit::None;
};

struct Contender {
    QString name;
    QString program;
    /// Writes the list into `folder` in the form that the program wants, and returns its arguments.
    std::function<QStringList(const Work &, const QString &folder)> prepare;
};

/// Returns BatchFetch with its defaults, with --quick and with --save, the bare Qt loop, and then curl and
/// lychee if they are on PATH and new enough.
QList<Contender> findContenders();

} // namespace batchfetch::bench
