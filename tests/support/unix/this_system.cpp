#include "this_system.h"

#include "files.h"

#include <csignal>

#include <sys/resource.h>

namespace batchfetch::test {

quint64 FileSizeLimit::exchangeLimit(quint64 bytes)
{
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const quint64 before = std::exchange(limit.rlim_cur, bytes);
    setrlimit(RLIMIT_FSIZE, &limit);
    return before;
}

bool isPrivate(const QString &path)
{
    return !QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther);
}

void startStoppable(QProcess &process, const QString &program, const QStringList &arguments)
{
    process.start(program, arguments);
}

void askToStop(QProcess &process)
{
    process.terminate();
}

QString makeBrowserRelay(const QString &folder, quint16 port)
{
    QString program =
        writeFile(folder + "/browser", "#!/usr/bin/env bash\nexec 5<>/dev/tcp/127.0.0.1/" +
                                           QByteArray::number(port) + "\ncat <&3 >&5 &\nexec cat <&5 >&4\n");
    QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
    return program;
}

} // namespace batchfetch::test
