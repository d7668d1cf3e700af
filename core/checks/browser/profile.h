#pragma once

#include <batchfetch/problem.h>

#include <QLockFile>
#include <QSslCertificate>
#include <QTemporaryDir>

#include <optional>

namespace batchfetch {

/// The temporary folder of one browser, which only this user can read. It is removed on destruction.
class BrowserProfile {
public:
    BrowserProfile();

    /// Makes the browser trust `roots` besides its own.
    [[nodiscard]] std::optional<Problem> prepare(const QList<QSslCertificate> &roots);
    [[nodiscard]] QString path() const { return m_folder.path(); }

private:
    QTemporaryDir m_folder;
    QLockFile m_lock;
};

/// Removes the profiles that programs have left behind when they were killed.
void removeLeftBrowserProfiles();

} // namespace batchfetch
