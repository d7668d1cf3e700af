#pragma once

#include <QString>

/// Operations on files that Qt does not offer, or not alike on every system.
namespace batchfetch {

/// Whether both names lead to one regular file, which exists.
bool isSameFile(const QString &one, const QString &other);
/// Unlike isSameFile(), this works if the file does not exist yet.
bool isSamePath(const QString &one, const QString &other);

/// The path with all links resolved, or an empty string if there is no such file. Qt leaves Windows'
/// junctions.
QString realPathOf(const QString &path);

/// For a path such as /dev/stdout or NUL, which names a stream whatever kind of file is behind it, returns
/// the name under which QFile opens it. Otherwise it returns an empty string.
QString streamNamedBy(const QString &path);
/// Whether the file's name has a character that the system forbids. On Windows, a colon would silently put
/// the content into a hidden part of another file.
bool hasForbiddenName(const QString &path);
/// Whether merely looking at the path could contact another computer. Windows would send it the user's login.
bool mayNameAnotherComputer(const QString &path);
/// Whether the folder is this user's own, and not a link to another.
bool isOwnFolder(const QString &path);
/// Whether another program has the file open and lets nobody write to it, as Excel does on Windows.
bool isHeldOpen(const QString &path);

/// Returns whether the file is gone. Windows cannot remove an open file, so there it waits a moment for a
/// reader.
bool removeFile(const QString &path);

// The next two functions do nothing on a file system that has no permissions.

/// Lets only this user open a file or a folder.
void makePrivate(const QString &path);
/// Returns false if the file system has permissions, but refuses to change them, as a share often does.
bool copyPermissions(const QString &from, const QString &to);

/// Waits until what has been written is on the disk. After a failure, qt_error_string() says why.
bool syncToDisk(int descriptor);

} // namespace batchfetch
