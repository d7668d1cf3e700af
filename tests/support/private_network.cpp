#include "private_network.h"

#include "files.h"

#include <QTemporaryDir>

#include <cstring>

#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace batchfetch::test {
namespace {

constexpr int privateNamespaces = CLONE_NEWUSER | CLONE_NEWNET | CLONE_NEWNS;

void require(int result, const char *step)
{
    if (result < 0)
        qFatal("A private network is needed, but this process could not %s: %s", step,
               qPrintable(qt_error_string(errno)));
}

void raiseLoopback()
{
    ifreq request{};
    qstrncpy(static_cast<char *>(request.ifr_name), "lo", IFNAMSIZ);
    request.ifr_flags = IFF_UP;
    const int handle = socket(AF_INET, SOCK_DGRAM, 0);
    require(ioctl(handle, SIOCSIFFLAGS, &request), "bring loopback up");
    close(handle);
}

} // namespace

bool mayEnterPrivateNetwork()
{
    const pid_t child = fork();
    if (child == 0)
        _exit(unshare(privateNamespaces) == 0 &&
                      mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0
                  ? 0
                  : 1);
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

void enterPrivateNetwork()
{
    const QByteArray user = QByteArray::number(getuid());
    const QByteArray group = QByteArray::number(getgid());
    require(unshare(privateNamespaces), "make the namespaces");
    writeFile("/proc/self/setgroups", "deny");
    writeFile("/proc/self/uid_map", "0 " + user + " 1");
    writeFile("/proc/self/gid_map", "0 " + group + " 1");
    require(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "keep its mounts to itself");
    raiseLoopback();

    static const QTemporaryDir folder;
    mountOver("/etc/resolv.conf", writeFile(folder.filePath("resolv.conf"), "nameserver 127.0.0.1\n"));
    // Otherwise a system daemon could resolve names outside the namespace.
    mountOver("/etc/nsswitch.conf",
              writeFile(folder.filePath("nsswitch.conf"), "passwd: files\ngroup: files\nhosts: dns\n"));
    if (QFile::exists("/var/run/nscd"))
        mountOver("/var/run/nscd", folder.path());
}

void mountOver(const QString &target, const QString &source)
{
    require(mount(qPrintable(source), qPrintable(target), nullptr, MS_BIND, nullptr),
            qPrintable("mount over " + target));
}

} // namespace batchfetch::test
