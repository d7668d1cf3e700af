#include "runs/store/database.h"

#include <QDeadlineTimer>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QSqlError>
#include <QThread>
#include <QUrl>

#include <atomic>

namespace batchfetch {
namespace {

/// SQLite's primary result codes.
enum class SqliteCode {
    Error = 1,
    Busy = 5,
    Locked = 6,
    InputOutput = 10,
    Corrupt = 11,
    Full = 13,
    Constraint = 19,
    NotADatabase = 26,
};

QString connectOptions(Database::Access access)
{
    // The timeout is about as long as one commit by another program may take.
    return QLatin1String("QSQLITE_OPEN_URI;QSQLITE_BUSY_TIMEOUT=") +
           QLatin1String(access == Database::Access::Write ? "1500" : "5000;QSQLITE_OPEN_READONLY");
}

QString uriOf(const QString &path, Database::Access access)
{
    if (path.isEmpty())
        return {};
    const QString uri = QLatin1String("file://") + QLatin1String(path.startsWith(u'/') ? "" : "/") +
                        QString::fromLatin1(QUrl::toPercentEncoding(path, "/:"));
    return access == Database::Access::Peek ? uri + QLatin1String("?immutable=1") : uri;
}

} // namespace

Database::Database(const DatabaseLocation &location, Access access)
    : m_shownName(location.shownName), m_access(access)
{
    const QString driver = QStringLiteral("QSQLITE");
    if (!QSqlDatabase::isDriverAvailable(driver)) {
        fail(Text::tr("Cannot open %1: Qt's SQLite driver is not installed (libqt6sql6-sqlite on Debian)."));
        return;
    }
    static std::atomic<quint64> connections = 0;
    m_connection = QSqlDatabase::addDatabase(driver, QStringLiteral("batchfetch-%1").arg(++connections));
    m_connection.setConnectOptions(connectOptions(access));
    m_connection.setDatabaseName(uriOf(location.path, access));
    if (!m_connection.open())
        failWith(m_connection.lastError());
}

Database::~Database()
{
    if (!m_connection.isValid())
        return;
    const QString name = std::exchange(m_connection, {}).connectionName();
    QSqlDatabase::removeDatabase(name);
}

QVariant Database::execute(const QString &sql, const QVariantList &values)
{
    Statement statement(*this, sql);
    statement.run(values);
    return statement.next() ? statement.value(0) : QVariant();
}

std::optional<Problem> Database::transaction(const std::function<void()> &work)
{
    return attempt([&] {
        execute(m_access == Access::Write ? QStringLiteral("BEGIN IMMEDIATE") : QStringLiteral("BEGIN"));
        if (!isGood())
            return;
        work();
        execute(QStringLiteral("COMMIT"));
        if (!isGood())
            m_connection.rollback();
    });
}

std::optional<Problem> Database::attempt(const std::function<void()> &work)
{
    if (!m_connection.isOpen())
        return m_problem;
    work();
    return std::exchange(m_problem, std::nullopt);
}

std::optional<Problem> Database::retryWhileLocked(const std::function<void()> &work)
{
    // SQLite's own busy wait would lock out every new reader meanwhile, including the window.
    const QDeadlineTimer deadline(std::chrono::minutes(1));
    QString usualWait;
    attempt([&] {
        usualWait = execute(QStringLiteral("PRAGMA busy_timeout")).toString();
        execute(QStringLiteral("PRAGMA busy_timeout = 50"));
    });
    while (true) {
        m_wasBusy = false;
        auto problem = attempt(work);
        if (!m_wasBusy || deadline.hasExpired()) {
            attempt([&] { execute(QLatin1String("PRAGMA busy_timeout = ") + usualWait); });
            return problem;
        }
        m_connection.rollback();
        QThread::msleep(100);
    }
}

void Database::copyTo(const DatabaseLocation &target)
{
    // An error message must name the target.
    const QScopedValueRollback name(m_shownName, target.shownName);
    const QScopedValueRollback access(m_access, Access::Write);
    execute(QStringLiteral("VACUUM INTO ?"), {uriOf(target.path, Access::Write)});
}

void Database::fail(const QString &sentence)
{
    if (!m_problem)
        m_problem = Problem{sentence.arg(m_shownName)};
}

void Database::failAsDamaged()
{
    fail(Text::tr("%1 is damaged, and cannot be used as a run file. Use a backup, or save to a new file."));
}

void Database::failWith(const QSqlError &error)
{
    const QString cannot =
        m_access == Access::Write ? Text::tr("Cannot save to %1: ") : Text::tr("Cannot read %1: ");
    const QString reason = printable(error.databaseText());
    switch (static_cast<SqliteCode>(error.nativeErrorCode().toInt() & 0xff)) {
    case SqliteCode::Busy:
    case SqliteCode::Locked: m_wasBusy = true; return fail(Text::tr("%1 is in use by another program."));
    // The statements are fixed, so an SQL error means that the tables have been altered.
    case SqliteCode::Error:
    case SqliteCode::Constraint:
    case SqliteCode::Corrupt:
    case SqliteCode::NotADatabase: return failAsDamaged();
    case SqliteCode::Full: return fail(cannot + Text::tr("the disk is full."));
    // SQLite reports this for a quota, a file size limit, or a lack of space for the WAL index.
    case SqliteCode::InputOutput:
        return fail(cannot + Text::tr("the disk is full or failing (%1).").arg(reason));
    }
    fail(cannot + reason + u'.');
}

Statement::Statement(Database &database, const QString &sql) : m_database(database)
{
    if (!database.isGood())
        return;
    m_query.emplace(database.m_connection);
    m_query->setForwardOnly(true);
    if (!m_query->prepare(sql))
        database.failWith(m_query->lastError());
}

void Statement::run(const QVariantList &values)
{
    if (!m_query || !m_database.isGood())
        return;
    // Binding in Qt is slower than storing in SQLite, so a null that is already bound is not bound again.
    for (int position = 0; position < values.size(); ++position) {
        if (!m_hasRun || values[position].isValid() || m_query->boundValue(position).isValid())
            m_query->bindValue(position, values[position]);
    }
    m_hasRun = true;
    if (!m_query->exec())
        m_database.failWith(m_query->lastError());
}

bool Statement::next()
{
    if (!m_query || !m_database.isGood())
        return false;
    if (m_query->next())
        return true;
    if (m_query->lastError().isValid())
        m_database.failWith(m_query->lastError());
    return false;
}

QString Statement::text(int column) const
{
    const QVariant found = value(column);
    // QVariant's own conversion gives the same, but looks it up first.
    return found.typeId() == QMetaType::QByteArray ? QString::fromUtf8(found.toByteArray())
                                                   : found.toString();
}

std::optional<int> Statement::optionalNumber(int column) const
{
    const QVariant found = value(column);
    return found.isNull() ? std::nullopt : std::optional(found.toInt());
}

QString withTextAsBytes(QString columns, QStringView names)
{
    const QRegularExpression name(QStringLiteral(R"(\b(%1)\b)").arg(names));
    return columns.replace(name, QStringLiteral(R"(CAST(\1 AS BLOB))"));
}

QVariant nullIfEmpty(const QString &text)
{
    return text.isEmpty() ? QVariant() : text;
}

QVariant neverNull(const QString &text)
{
    return text.isNull() ? QStringLiteral("") : text;
}

QVariant nullIfAbsent(std::optional<int> number)
{
    return number ? *number : QVariant();
}

QJsonDocument parseStored(Database &database, const QString &text)
{
    if (text.isEmpty())
        return {};
    QJsonDocument document = QJsonDocument::fromJson(text.toUtf8());
    if (document.isNull())
        database.failAsDamaged();
    return document;
}

QStringList textsOf(const QJsonArray &array)
{
    QStringList texts;
    texts.reserve(array.size());
    for (const auto &value : array)
        texts.append(value.toString());
    return texts;
}

} // namespace batchfetch
