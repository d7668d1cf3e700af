#include "nginx.h"

#include "files.h"
#include "private_network.h"
#include "stub_server.h"

#include <QNetworkProxy>
#include <QStandardPaths>
#include <QTcpSocket>
#include <QTest>

#include <filesystem>

namespace batchfetch::bench {

Nginx::Nginx() : m_port(test::closedPort()), m_plainPort(m_port + 1)
{
    m_certificates.make("root", {});
    m_certificates.make("intermediate", {.issuer = "root"});
    m_certificates.make(
        "server",
        {.issuer = "intermediate", .altName = "IP:127.0.0.1,DNS:*.bench.internal", .isAuthority = false});
    test::writeFile(m_folder.filePath("chain.pem"),
                    test::readFile(m_certificates.certificateFile("server")) +
                        test::readFile(m_certificates.certificateFile("intermediate")));
    test::writeFile(m_folder.filePath("file.pdf"), QByteArray("%PDF-1.4\n").leftJustified(8'000'000));
    trustRoot();
    // The system's configuration may prefer P-384, which is much slower and would affect only some programs.
    qputenv("OPENSSL_CONF", qPrintable(test::writeFile(m_folder.filePath("openssl.cnf"), {})));

    const QString onPath = QStandardPaths::findExecutable("nginx");
    m_process.start(onPath.isEmpty() ? "/usr/sbin/nginx" : onPath,
                    {"-p", m_folder.path(), "-e", "stderr", "-c",
                     test::writeFile(m_folder.filePath("nginx.conf"), configuration())});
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

QString Nginx::url(const QString &path, const QString &host) const
{
    return QString("https://%1:%2").arg(host.isEmpty() ? "127.0.0.1" : host + ".bench.internal").arg(m_port) +
           path;
}

QString Nginx::plainUrl(const QString &path, const QString &host) const
{
    return QString("http://%1:%2").arg(host).arg(m_plainPort) + path;
}

qsizetype Nginx::takeAnswered()
{
    QTest::qWait(300); // nginx buffers its log.
    const QByteArrayList lines = test::readFile(m_folder.filePath("access.log")).split('\n');
    QFile::resize(m_folder.filePath("access.log"), 0);
    const QSet<QByteArray> distinct(lines.begin(), lines.end());
    return std::count_if(distinct.begin(), distinct.end(), [](const QByteArray &line) {
        return line.startsWith("200 ") && !line.startsWith("200 /hung/");
    });
}

void Nginx::trustRoot()
{
    const QString system = "/etc/ssl/certs";
    const QString roots = m_folder.filePath("roots");
    std::filesystem::copy(system.toStdString(), roots.toStdString());
    const QByteArray root = test::readFile(m_certificates.certificateFile("root"));
    const QString bundle = roots + "/ca-certificates.crt";
    test::writeFile(bundle, test::readFile(bundle) + root);
    QProcess hash;
    hash.start("openssl", {"x509", "-hash", "-noout", "-in", m_certificates.certificateFile("root")});
    hash.waitForFinished();
    test::writeFile(roots + '/' + hash.readAll().trimmed() + ".0", root);
    test::mountOver(system, roots);
    for (const char *variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"})
        qputenv(variable, qPrintable(bundle));
    qunsetenv("SSL_CERT_DIR");
}

QByteArray Nginx::configuration() const
{
    QString text = "load_module /usr/lib/nginx/modules/ngx_http_echo_module.so;\n"
                   "daemon off; master_process off; user root; pid nginx.pid; error_log stderr crit;\n"
                   "events { worker_connections 4096; }\n"
                   "http { log_format brief '$status $request_uri';\n"
                   "access_log access.log brief buffer=1m flush=100ms;\n"
                   "limit_req_zone $server_port zone=all:1m rate=10r/s; limit_req_status 429;\n";
    for (const char *kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
        text += QString("%1_temp_path temp;\n").arg(kind);
    text +=
        QString("server { listen 127.0.0.1:%1 ssl backlog=4096; ssl_protocols TLSv1.2 TLSv1.3;\n"
                "listen %5; ssl_certificate %2; ssl_certificate_key %3;\n"
                "default_type text/html; location / { return 200 %4; }\n"
                "location /slow/ { echo_sleep 0.1; echo %4; }\n"
                "location /hung/ { echo_sleep 60; echo %4; }\n"
                "location /large/ { echo_sleep 0.1; echo_exec /file.pdf; }\n"
                "location /file.pdf { root .; default_type application/pdf; types {} limit_rate 2m; }\n"
                "location /limited/ { limit_req zone=all; echo %4; } } }\n")
            .arg(QString::number(m_port), m_folder.filePath("chain.pem"), m_certificates.keyFile("server"),
                 "'<title>Kettles</title>" + QString("<p>Kettles of all sizes.").repeated(42) + "'",
                 QString::number(m_plainPort));
    return text.toUtf8();
}

} // namespace batchfetch::bench
