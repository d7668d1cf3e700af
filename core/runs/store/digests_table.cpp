#include "runs/store/tables.h"

#include <QDataStream>

#include <bitset>

namespace batchfetch {
namespace {

constexpr qsizetype minDigestedRows = 10'000;

/// Identifies the release, because another one may number the causes or judge a record differently.
QString digestLayout()
{
    QString layout = QStringLiteral(BATCHFETCH_VERSION " sparse");
    for (std::size_t index = 0; index < CauseId::count; ++index)
        layout += u' ' + CauseId::fromIndex(index).code();
    return layout;
}

/// A row takes four bytes, and then those of its host and keys that it has.
QByteArray encodeDigests(const RunDigests &digests)
{
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    for (qsizetype index = 0; index < digests.rows.size(); ++index) {
        // This binding stops compiling when RowDigest gains a field, as a reminder to store it.
        const auto [verdict, change, group, rateLimited, retried, saveFailed, hasBadExpectation, hasMoved,
                    wasAnswered, isUntitled, isRepeat, hasDecision, host, titleKey, moveKey] =
            digests.rows[index];
        quint32 flags = 0;
        for (const bool flag :
             {moveKey != 0, titleKey != 0, host >= 0, digests.recorded[index], hasDecision, isRepeat,
              isUntitled, wasAnswered, hasMoved, hasBadExpectation, saveFailed, retried, rateLimited})
            flags = flags << 1U | (flag ? 1U : 0U);
        out << (static_cast<quint32>(verdict) << 28U | static_cast<quint32>(change) << 24U |
                static_cast<quint32>(group.index()) << 16U | flags);
        if (host >= 0)
            out << host;
        if (titleKey != 0)
            out << titleKey;
        if (moveKey != 0)
            out << moveKey;
    }
    return bytes;
}

std::optional<RunDigests> decodeDigests(const QByteArray &bytes, qsizetype count, const QStringList &hosts)
{
    RunDigests digests{QList<RowDigest>(count), QBitArray(count), HostNumbers(hosts)};
    QDataStream in(bytes);
    for (qsizetype index = 0; index < count; ++index) {
        quint32 word = 0;
        qint32 host = -1;
        quint64 titleKey = 0;
        quint64 moveKey = 0;
        in >> word;
        const std::bitset<13> flags(word);
        if (flags[10])
            in >> host;
        if (flags[11])
            in >> titleKey;
        if (flags[12])
            in >> moveKey;
        const quint32 verdict = word >> 28U;
        const quint32 change = word >> 24U & 0xfU;
        const quint32 group = word >> 16U & 0xffU;
        if (verdict >= allVerdicts.size() || change > allChanges.size() || group >= CauseId::count ||
            host < -1 || host >= digests.hosts.names().size())
            return std::nullopt;
        digests.rows[index] = {static_cast<Verdict>(verdict),
                               static_cast<Change>(change),
                               CauseId::fromIndex(group),
                               flags[0],
                               flags[1],
                               flags[2],
                               flags[3],
                               flags[4],
                               flags[5],
                               flags[6],
                               flags[7],
                               flags[8],
                               host,
                               titleKey,
                               moveKey};
        digests.recorded.setBit(index, flags[9]);
    }
    return in.status() == QDataStream::Ok && in.atEnd() ? std::optional(std::move(digests)) : std::nullopt;
}

} // namespace

void writeDigests(Database &database, int run, const RunDigests &digests)
{
    if (digests.recorded.count(true) < minDigestedRows)
        return;
    database.execute(QStringLiteral("CREATE TABLE IF NOT EXISTS digests (run INTEGER PRIMARY KEY, revision "
                                    "INTEGER, layout TEXT, hosts TEXT, packed BLOB)"));
    database.execute(
        QStringLiteral(
            "INSERT OR REPLACE INTO digests SELECT run, revision, ?, ?, ? FROM runs WHERE run = ?"),
        {digestLayout(), digests.hosts.names().join(u' '), encodeDigests(digests), run});
}

std::optional<RunDigests> readDigests(Database &database, const RunInfo &run)
{
    if (run.rows < minDigestedRows || !hasTable(database, u"digests"))
        return std::nullopt;
    // The columns are read one at a time, so that SQLite frees its copy before ours is decoded.
    const auto stored = [&](const char *column) {
        return database.execute(
            QStringLiteral("SELECT %1 FROM digests WHERE run = ? AND revision = ? AND layout = ?")
                .arg(QLatin1String(column)),
            {run.number, run.revision, digestLayout()});
    };
    const QByteArray packed = stored("packed").toByteArray();
    if (packed.size() < run.rows)
        return std::nullopt;
    return decodeDigests(packed, run.rows, stored("hosts").toString().split(u' ', Qt::SkipEmptyParts));
}

void dropDigestsBefore(Database &database, int run)
{
    if (hasTable(database, u"digests"))
        database.execute(QStringLiteral("DELETE FROM digests WHERE run < ?"), {run});
}

} // namespace batchfetch
