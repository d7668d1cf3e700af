#include "certificates.h"

#include "files.h"

#include <QProcess>
#include <QSslKey>

namespace batchfetch::test {

QSslConfiguration Certificates::make(const QString &name, const Spec &spec)
{
    writeFile(m_folder.filePath("index"), {});
    writeFile(m_folder.filePath("ca.cnf"),
              "[req]\ndistinguished_name=policy\n"
              "[ca]\ndefault_ca=own\n"
              "[own]\ndatabase=index\nnew_certs_dir=.\nrand_serial=yes\nserial=serial\n"
              "default_md=sha256\npolicy=policy\nx509_extensions=extensions\n"
              "[policy]\ncommonName=supplied\n"
              "[extensions]\nbasicConstraints=CA:" +
                  QByteArray(spec.isAuthority ? "TRUE" : "FALSE") +
                  "\nsubjectAltName=" + spec.altName.toUtf8() + '\n' + spec.extension + '\n');
    openssl(QString("req -config ca.cnf -new -newkey %2 -nodes -subj /CN=%1 -keyout %1.key -out %1.csr")
                .arg(name, spec.usesRsa ? "rsa:2048" : "ec -pkeyopt ec_paramgen_curve:P-256"));
    const QString signer = spec.issuer.isEmpty() ? QString("-selfsign -keyfile %1.key").arg(name)
                                                 : QString("-cert %1.pem -keyfile %1.key").arg(spec.issuer);
    openssl(QString("ca -batch -notext -config ca.cnf -startdate 20200101000000Z -enddate %1 %2 -in %3.csr "
                    "-out %3.pem")
                .arg(spec.expires, signer, name));

    QSslConfiguration server = QSslConfiguration::defaultConfiguration();
    server.setLocalCertificateChain(certificate(name));
    server.setPrivateKey(QSslKey(readFile(keyFile(name)), spec.usesRsa ? QSsl::Rsa : QSsl::Ec));
    server.setPeerVerifyMode(QSslSocket::VerifyNone);
    server.setCaCertificates({});
    return server;
}

QList<QSslCertificate> Certificates::certificate(const QString &name) const
{
    return QSslCertificate::fromData(readFile(certificateFile(name)));
}

void Certificates::openssl(const QString &arguments) const
{
    QProcess process;
    process.setWorkingDirectory(m_folder.path());
    process.start("openssl", arguments.split(' '));
    if (!process.waitForFinished() || process.exitCode() != 0)
        qFatal("openssl %s failed: %s", qPrintable(arguments), process.readAllStandardError().constData());
}

} // namespace batchfetch::test
