#pragma once

#include "base/text.h"

#include <batchfetch/problem.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QSqlDatabase>
#include <QSqlQuery>

#include <functional>
#include <optional>

namespace batchfetch {

struct DatabaseLocation {
    /// The absolute path. It is empty for a temporary file, which is deleted with its connection.
    QString path;
    QString shownName;
};

/// A connection to SQLite, for use in the thread that created it. After an error, every statement does
/// nothing and returns no rows, so callers need no checks. transaction() returns the first error.
class Database {
public:
    enum class Access {
        Read,
        Write,
        /// Reads only the main file, without taking a lock or creating auxiliary files.
        Peek,
    };

    Database(const DatabaseLocation &location, Access access);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    /// Returns the first value of the first row, if there is one.
    QVariant execute(const QString &sql, const QVariantList &values = {});
    /// Runs `work` in a transaction, and returns and clears the first error.
    std::optional<Problem> transaction(const std::function<void()> &work);
    /// Works like transaction(), for statements that SQLite does not allow in one.
    std::optional<Problem> attempt(const std::function<void()> &work);
    /// Calls attempt(), and repeats it for up to a minute while another program has the file locked.
    std::optional<Problem> retryWhileLocked(const std::function<void()> &work);

    /// The target must be empty. Do not call this in a transaction.
    void copyTo(const DatabaseLocation &target);

    [[nodiscard]] bool isGood() const { return !m_problem; }
    /// Records an error. In `sentence`, %1 is replaced by the file's name.
    void fail(const QString &sentence);
    void failAsDamaged();

private:
    friend class Statement;
    void failWith(const QSqlError &error);

    QString m_shownName;
    Access m_access;
    QSqlDatabase m_connection;
    std::optional<Problem> m_problem;
    bool m_wasBusy = false;
};

/// A prepared statement. Values are always bound, and never inserted into the SQL.
class Statement {
public:
    Statement(Database &database, const QString &sql);

    void run(const QVariantList &values = {});
    /// Moves to the next row that run() found.
    bool next();

    [[nodiscard]] QVariant value(int column) const { return m_query ? m_query->value(column) : QVariant(); }
    [[nodiscard]] QString text(int column) const;
    [[nodiscard]] qint64 number(int column) const { return value(column).toLongLong(); }
    [[nodiscard]] bool isNull(int column) const { return value(column).isNull(); }
    [[nodiscard]] std::optional<int> optionalNumber(int column) const;

private:
    Database &m_database;
    std::optional<QSqlQuery> m_query;
    bool m_hasRun = false;
};

/// Changes a query to fetch the named text columns as bytes, which Statement::text() decodes. Qt would have
/// SQLite convert them, which is slow, and takes a lock that all threads share. `names` is a regular
/// expression.
QString withTextAsBytes(QString columns, QStringView names);

/// Qt binds a null string as NULL and an empty one as text. These two make the choice explicit.
QVariant nullIfEmpty(const QString &text);
QVariant neverNull(const QString &text);
QVariant nullIfAbsent(std::optional<int> number);

/// Returns a JSON array or object as the text of a column.
QString toStored(const auto &json)
{
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}
/// It is an error of the database if the text is neither empty nor JSON.
QJsonDocument parseStored(Database &database, const QString &text);
/// A value that is not a string becomes an empty string.
QStringList textsOf(const QJsonArray &array);

} // namespace batchfetch
