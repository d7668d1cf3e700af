#pragma once

#include "certificates.h"

#include <QProcess>

namespace batchfetch::bench {

/// An nginx that serves 1 KB of HTML over TLS in a private network, for as long as this object lives. In it,
/// its root certificate is trusted, like the system's, and every program gets the same OpenSSL configuration.
///
/// /slow/ answers after 100 ms, /hung/ never, and /limited/ ten times a second and otherwise with 429.
/// /large/ answers after 100 ms with a PDF of 8 MB, at 2 MB a second. All other paths answer at once.
class Nginx {
public:
    Nginx();
    ~Nginx();
    Q_DISABLE_COPY_MOVE(Nginx)

    /// `host` is the first label of a host name. Without it, the URL has the IP address.
    [[nodiscard]] QString url(const QString &path, const QString &host = {}) const;
    /// Returns a URL without TLS. `host` is a loopback address.
    [[nodiscard]] QString plainUrl(const QString &path, const QString &host) const;
    /// Returns how many paths were answered with 200 since the last call.
    qsizetype takeAnswered();

private:
    void trustRoot();
    [[nodiscard]] QByteArray configuration() const;

    test::Certificates m_certificates;
    QTemporaryDir m_folder;
    quint16 m_port;
    quint16 m_plainPort;
    QProcess m_process;
};

} // namespace batchfetch::bench
