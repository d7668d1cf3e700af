#pragma once

#include "certificates.h"

#include <QProcess>

namespace batchfetch::bench {

/// An nginx on loopback that answers every path with 1 KB over TLS, for as long as this object lives.
class Nginx {
public:
    Nginx();
    ~Nginx();
    Q_DISABLE_COPY_MOVE(Nginx)

    [[nodiscard]] QString url(const QString &path) const
    {
        return QString("https://127.0.0.1:%1").arg(m_port) + path;
    }
    /// Responses with status 200 since the last call, as soon as the log has `expected` of them.
    qsizetype takeAnswered(qsizetype expected);

private:
    test::Certificates m_certificates;
    QTemporaryDir m_folder;
    quint16 m_port;
    QProcess m_process;
};

} // namespace batchfetch::bench
