#include "nginx.h"

#include "files.h"
#include "stub_server.h"

#include <QNetworkProxy>
#include <QStandardPaths>
#include <QTcpSocket>
#include <QTest>

namespace batchfetch::bench {

Nginx::Nginx() : m_port(test::closedPort())
{
    m_certificates.make("server", {});
    QString config =
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        "http { log_format status $status; access_log access.log status buffer=1m flush=100ms;\n";
    for (const char *kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
        config += QString("%1_temp_path temp;\n").arg(kind);
    config += QString("server { listen 127.0.0.1:%1 ssl; ssl_certificate %2; ssl_certificate_key %3;\n"
                      "ssl_protocols TLSv1.2 TLSv1.3; location / { return 200 %4; } } }\n")
                  .arg(QString::number(m_port), m_certificates.certificateFile("server"),
                       m_certificates.keyFile("server"), QString(1024, 'x'));

    const QString onPath = QStandardPaths::findExecutable("nginx");
    m_process.start(onPath.isEmpty() ? "/usr/sbin/nginx" : onPath,
                    {"-p", m_folder.path(), "-e", "stderr", "-c",
                     test::writeFile(m_folder.filePath("nginx.conf"), config.toUtf8())});
    const bool listening = QTest::qWaitFor([this] {
        QTcpSocket probe;
        probe.setProxy(QNetworkProxy::NoProxy);
        probe.connectToHost(QHostAddress::LocalHost, m_port);
        return probe.waitForConnected();
    });
    if (!listening)
        qFatal("nginx did not start: %s", m_process.readAllStandardError().constData());
}

Nginx::~Nginx()
{
    m_process.terminate();
    m_process.waitForFinished();
}

qsizetype Nginx::takeAnswered(qsizetype expected)
{
    qsizetype answered = 0;
    std::ignore = QTest::qWaitFor([&] {
        answered = test::readFile(m_folder.filePath("access.log")).count("200\n");
        return answered >= expected;
    });
    QFile::resize(m_folder.filePath("access.log"), 0);
    return answered;
}

} // namespace batchfetch::bench
