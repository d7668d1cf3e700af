#pragma once

#include <QSslConfiguration>
#include <QTemporaryDir>

namespace batchfetch::test {

/// Makes certificates with the openssl command, in a folder that goes with this object.
class Certificates {
public:
    struct Spec {
        /// The name of an earlier certificate, or empty for a self-signed one.
        QString issuer{};
        QString altName = "IP:127.0.0.1";
        QString expires = "20990101000000Z";
        /// Some clients refuse a server's certificate that may sign others.
        bool isAuthority = true;
        /// A further line for openssl's section of extensions.
        QByteArray extension{};
        bool usesRsa = false;
    };

    /// Returns a server's configuration, which sends no intermediate certificate.
    QSslConfiguration make(const QString &name, const Spec &spec);
    [[nodiscard]] QString certificateFile(const QString &name) const
    {
        return m_folder.filePath(name + ".pem");
    }
    [[nodiscard]] QString keyFile(const QString &name) const { return m_folder.filePath(name + ".key"); }
    [[nodiscard]] QList<QSslCertificate> certificate(const QString &name) const;

private:
    void openssl(const QString &arguments) const;

    QTemporaryDir m_folder;
};

} // namespace batchfetch::test
