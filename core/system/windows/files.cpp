#include "system/files.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QScopeGuard>
#include <QThread>
#include <qt_windows.h>

#include <aclapi.h>
#include <io.h>
#include <sddl.h>

#include <algorithm>
#include <array>
#include <optional>

namespace batchfetch {
namespace {

/// The prefix lifts the limit of 260 characters.
std::wstring longPath(const QString &path)
{
    const QString native = QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath());
    const bool isShare = native.startsWith(uR"(\\)");
    return QString(isShare ? QLatin1String(R"(\\?\UNC)") + native.sliced(1)
                           : QLatin1String(R"(\\?\)") + native)
        .toStdWString();
}

HANDLE openExisting(const QString &path, DWORD access)
{
    return CreateFileW(longPath(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

bool isDeniedBySharing(const QString &path, DWORD access)
{
    const HANDLE file = openExisting(path, access);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

/// It is the same under every name of a file or folder: in any case, shortened, linked or on a mapped drive.
std::optional<std::array<DWORD, 3>> identityOf(const QString &path)
{
    const HANDLE file = openExisting(path, 0);
    if (file == INVALID_HANDLE_VALUE)
        return std::nullopt;
    const auto close = qScopeGuard([&] { CloseHandle(file); });
    BY_HANDLE_FILE_INFORMATION facts{};
    // Some network drives give every file the index 0.
    if (!GetFileInformationByHandle(file, &facts) || (facts.nFileIndexHigh | facts.nFileIndexLow) == 0)
        return std::nullopt;
    return std::array{facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow};
}

bool isSameEntry(const QString &one, const QString &other)
{
    const auto identity = identityOf(one);
    return identity ? identity == identityOf(other)
                    : QFileInfo(one).absoluteFilePath().compare(QFileInfo(other).absoluteFilePath(),
                                                                Qt::CaseInsensitive) == 0;
}

QString userId()
{
    struct {
        TOKEN_USER user;
        std::array<char, SECURITY_MAX_SID_SIZE> id;
    } facts{};
    HANDLE token = nullptr;
    DWORD size = 0;
    wchar_t *text = nullptr;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return {};
    const auto release = qScopeGuard([&] {
        LocalFree(text);
        CloseHandle(token);
    });
    return GetTokenInformation(token, TokenUser, &facts, sizeof facts, &size) &&
                   ConvertSidToStringSidW(facts.user.User.Sid, &text)
               ? QString::fromWCharArray(text)
               : QString();
}

/// Gives a file the access list of `descriptor`, which this frees.
bool applyAccessList(const QString &path, PSECURITY_DESCRIPTOR descriptor)
{
    const bool isRefused = !SetFileSecurityW(longPath(path).c_str(), DACL_SECURITY_INFORMATION, descriptor) &&
                           GetLastError() == ERROR_ACCESS_DENIED;
    LocalFree(descriptor);
    return !isRefused;
}

} // namespace

bool isSameFile(const QString &one, const QString &other)
{
    return !other.isEmpty() && QFileInfo(one).isFile() && isSameEntry(one, other);
}

bool isSamePath(const QString &one, const QString &other)
{
    if (one.isEmpty() || other.isEmpty())
        return false;
    const QFileInfo first(QFileInfo(one).absoluteFilePath());
    const QFileInfo second(QFileInfo(other).absoluteFilePath());
    return isSameFile(one, other) || (first.fileName().compare(second.fileName(), Qt::CaseInsensitive) == 0 &&
                                      isSameEntry(first.path(), second.path()));
}

QString realPathOf(const QString &path)
{
    const HANDLE file = openExisting(path, 0);
    std::wstring real(32'768, L'\0');
    real.resize(GetFinalPathNameByHandleW(file, real.data(), static_cast<DWORD>(real.size()), 0));
    CloseHandle(file);
    // Some drivers of virtual drives cannot tell.
    return real.empty() ? QFileInfo(path).canonicalFilePath()
                        : QDir::fromNativeSeparators(QString::fromStdWString(real));
}

QString streamNamedBy(const QString &path)
{
    std::array<wchar_t, MAX_PATH> buffer{};
    GetFullPathNameW(qUtf16Printable(path), MAX_PATH, buffer.data(), nullptr);
    const QString full = QString::fromWCharArray(buffer.data());
    return full.startsWith(uR"(\\.\)") ? full : QString();
}

bool hasForbiddenName(const QString &path)
{
    return std::ranges::any_of(QFileInfo(path).fileName(),
                               [](QChar c) { return QStringView(u"<>:\"|?*").contains(c); });
}

bool mayNameAnotherComputer(const QString &path)
{
    return path.size() < 2 || path[1] != u':';
}

bool isOwnFolder(const QString &path)
{
    // Each user has a temporary folder of their own.
    const QFileInfo folder(path);
    return folder.isDir() && !folder.isSymLink() && !folder.isJunction();
}

bool isHeldOpen(const QString &path)
{
    return isDeniedBySharing(path, GENERIC_WRITE);
}

bool removeFile(const QString &path)
{
    const QDeadlineTimer limit(std::chrono::seconds(2));
    while (isDeniedBySharing(path, DELETE) && !limit.hasExpired())
        QThread::msleep(10);
    return QFile::remove(path) || !QFileInfo::exists(path);
}

void makePrivate(const QString &path)
{
    // The user and the system get full access, also to the new files of a folder, and nothing is inherited.
    const QString rules = QStringLiteral("D:P(A;OICI;FA;;;%1)(A;OICI;FA;;;SY)").arg(userId());
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    if (ConvertStringSecurityDescriptorToSecurityDescriptorW(qUtf16Printable(rules), SDDL_REVISION_1,
                                                             &descriptor, nullptr))
        applyAccessList(path, descriptor);
}

bool copyPermissions(const QString &from, const QString &to)
{
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    return GetNamedSecurityInfoW(longPath(from).c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr,
                                 nullptr, nullptr, nullptr, &descriptor) != ERROR_SUCCESS ||
           applyAccessList(to, descriptor);
}

bool syncToDisk(int descriptor)
{
    // Some file systems do not support it.
    return FlushFileBuffers(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor))) ||
           GetLastError() == ERROR_INVALID_FUNCTION || GetLastError() == ERROR_NOT_SUPPORTED;
}

} // namespace batchfetch
