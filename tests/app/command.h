#pragma once

#include <QProcess>

namespace batchfetch::test {

struct Exited {
    int code = -1;
    /// Carriage returns are removed.
    QString out;
    QString err;
};

inline Exited waitForExit(QProcess &process)
{
    process.closeWriteChannel();
    process.waitForFinished(120'000);
    return {process.exitCode(), QString::fromUtf8(process.readAllStandardOutput()).remove('\r'),
            QString::fromUtf8(process.readAllStandardError())};
}

inline Exited runCommand(const QStringList &arguments, const QString &input = {})
{
    QProcess process;
    process.start(BATCHFETCH_CLI, arguments);
    process.write(input.toUtf8());
    return waitForExit(process);
}

/// Starts the command from a shell, after running `setting`, such as a ulimit.
inline void startAfter(QProcess &process, const QString &setting, const QStringList &arguments)
{
    process.start("sh", QStringList{"-c", setting + R"(; exec "$@")", "sh", BATCHFETCH_CLI} + arguments);
}

} // namespace batchfetch::test
