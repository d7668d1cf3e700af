#include "checks/browser/profile.h"

#include "base/text.h"
#include "base/writing.h"
#include "checks/browser/devtools.h"
#include "system/files.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace batchfetch {
namespace {

constexpr QLatin1String profilePrefix("batchfetch-browser-");
constexpr QLatin1String profileLock("/lock");

QJsonObject preferencesWith(const QList<QSslCertificate> &roots)
{
    QJsonArray encoded;
    for (const QSslCertificate &root : roots)
        encoded.append(QLatin1String(root.toDer().toBase64()));
    // The browser hands these three to another program without asking.
    const QJsonArray schemes{QLatin1String("mailto:*"), QLatin1String("news:*"), QLatin1String("snews:*")};
    return jsonOf({{"certificates", jsonOf({{"ca_certificates", encoded}})},
                   {"policy", jsonOf({{"url_blocklist", schemes}})},
                   // WebRTC would otherwise send packets past the proxy.
                   {"webrtc", jsonOf({{"ip_handling_policy", QLatin1String("disable_non_proxied_udp")}})},
                   {"credentials_enable_service", false}});
}

} // namespace

BrowserProfile::BrowserProfile()
    : m_folder(QDir::temp().absoluteFilePath(profilePrefix + QLatin1String("XXXXXX"))),
      m_lock(m_folder.path() + profileLock)
{
}

std::optional<Problem> BrowserProfile::prepare(const QList<QSslCertificate> &roots)
{
    QFile file(path() + QLatin1String("/Default/Preferences"));
    if (m_folder.isValid() && m_lock.tryLock() && QDir(path()).mkdir(QStringLiteral("Default")) &&
        file.open(QIODevice::WriteOnly) && writeAll(file, QJsonDocument(preferencesWith(roots)).toJson()) &&
        flushAll(file))
        return std::nullopt;
    return Problem{Text::tr("Cannot make a profile for the browser in %1: %2.")
                       .arg(printable(QDir::tempPath()),
                            m_folder.isValid() ? whyWritingFailed(file) : m_folder.errorString())};
}

void removeLeftBrowserProfiles()
{
    const QFileInfoList folders =
        QDir::temp().entryInfoList({profilePrefix + QLatin1String("??????")}, QDir::Dirs, QDir::Unsorted);
    for (const QFileInfo &folder : folders) {
        QLockFile lock(folder.filePath() + profileLock);
        lock.setStaleLockTime(0);
        // A folder without a lock may be about to get one.
        const bool isNew = !QFile::exists(lock.fileName()) &&
                           folder.lastModified().secsTo(QDateTime::currentDateTime()) < 60;
        if (isNew || !isOwnFolder(folder.filePath()) || !lock.tryLock())
            continue;
        lock.unlock();
        QDir(folder.filePath()).removeRecursively();
    }
}

} // namespace batchfetch
