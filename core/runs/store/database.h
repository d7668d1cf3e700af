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

/// Where a database is, and what messages call it.
struct DatabasePlace {
    /// Absolute. Empty for a temporary file, which has no name and goes with its connection.
    QString path;
    QString shownName;
};

/// One connection to SQLite, for the thread that made it.
///
/// After a failure every statement does nothing and gives no rows, so code runs straight through and
/// transaction() reports the first one.
class Database {
public:
    enum class Access {
        Read,
        Write,
        /// Reads the main file alone. It takes no lock and makes no file beside it.
        Peek,
    };

    Database(const DatabasePlace &place, Access access);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    /// Returns the first value of the first row, if there is one.
    QVariant execute(const QString &sql, const QVariantList &values = {});
    /// Does all of `work` or none of it, on one state of the file. The next one starts afresh.
    std::optional<Problem> transaction(const std::function<void()> &work);
    /// The same report, for statements that SQLite allows in no transaction.
    std::optional<Problem> attempt(const std::function<void()> &work);
    /// The same, but it tries again for up to a minute while another program has the file locked.
    std::optional<Problem> attemptWhenFree(const std::function<void()> &work);

    /// Into an empty file, and outside any transaction.
    void copyTo(const DatabasePlace &target);

    [[nodiscard]] bool isGood() const { return !m_problem; }
    /// `sentence` has %1 for the file.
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

/// Values are always bound, and never become SQL.
class Statement {
public:
    Statement(Database &database, const QString &sql);

    void run(const QVariantList &values = {});
    /// Moves to the next row that run() found.
    bool next();

    [[nodiscard]] QVariant value(int column) const { return m_query ? m_query->value(column) : QVariant(); }
    [[nodiscard]] QString text(int column) const { return value(column).toString(); }
    [[nodiscard]] qint64 number(int column) const { return value(column).toLongLong(); }
    [[nodiscard]] bool isNull(int column) const { return value(column).isNull(); }
    [[nodiscard]] std::optional<int> optionalNumber(int column) const;

private:
    Database &m_database;
    std::optional<QSqlQuery> m_query;
    bool m_hasRun = false;
};

/// Qt binds a null string as NULL and an empty one as text. These two say which is meant.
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
