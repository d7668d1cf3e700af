#include "runs/store/run_store.h"

#include "runs/store/tables.h"

namespace batchfetch {

RunStore::RunStore(std::shared_ptr<RunFile> file, int run, qint64 revision)
    : m_file(std::move(file)), m_run(run), m_revision(revision)
{
}

void RunStore::put(RowRecord record)
{
    const qsizetype index = record.facts.index;
    const std::lock_guard lock(m_mutex);
    if (record.facts.body.isEmpty())
        m_bodies.remove(index);
    else
        m_bodies.insert(index, std::exchange(record.facts.body, {}));
    m_waiting[index] = std::make_shared<const RowRecord>(std::move(record));
}

void RunStore::addRows(const QList<Row> &rows)
{
    const std::lock_guard lock(m_mutex);
    m_addedRows += rows;
}

void RunStore::forgetBefore(qsizetype index)
{
    if (isSaved())
        return;
    const std::lock_guard lock(m_mutex);
    m_waiting.erase(m_waiting.begin(), m_waiting.lower_bound(index));
    m_forgottenBefore = index;
}

qint64 RunStore::bodySize(qsizetype index) const
{
    const std::lock_guard lock(m_mutex);
    return m_bodies.value(index).size();
}

qsizetype RunStore::waiting() const
{
    const std::lock_guard lock(m_mutex);
    return std::ssize(m_waiting);
}

std::optional<Problem> RunStore::commit(Database &database, RunClock clock)
{
    QList<std::shared_ptr<const RowRecord>> group;
    std::unique_lock lock(m_mutex);
    for (const auto &[index, record] : m_waiting)
        group.append(record);
    const QList<Row> added = m_addedRows;
    const qsizetype forgottenBefore = m_forgottenBefore;
    lock.unlock();

    if (auto problem = database.transaction([&] {
            dropRecordsBefore(database, m_run, forgottenBefore);
            addListedRows(database, m_run, added);
            writeRecords(database, m_run, group);
            writeRunClock(database, m_run, clock);
        }))
        return problem;
    ++m_revision;

    lock.lock();
    m_addedRows.remove(0, added.size());
    for (const auto &written : std::as_const(group)) {
        if (const auto found = m_waiting.find(written->facts.index);
            found != m_waiting.end() && found->second == written)
            m_waiting.erase(found);
    }
    lock.unlock(); // Freeing the group is slow, and needs no lock.
    return std::nullopt;
}

Fallible<QHash<qsizetype, RowRecord>> RunStore::readWithLinks(const QList<qsizetype> &indexes) const
{
    auto found = read({}, indexes, RowParts::All, true);
    if (!found)
        return found.problem();
    return std::move(found->records);
}

Fallible<RunStore::Found> RunStore::read(const QList<qsizetype> &listed, const QList<qsizetype> &recorded,
                                         RowParts parts, bool withLinks) const
{
    // Memory is read first, because a record leaves it only after it is in the file.
    Found found;
    QList<qsizetype> written;
    std::unique_lock lock(m_mutex);
    for (const qsizetype index : recorded) {
        if (const auto record = m_waiting.find(index); record != m_waiting.end())
            found.records.insert(index, *record->second);
        else
            written.append(index);
    }
    lock.unlock();

    const auto readFile = [&](Database &database) {
        found.listed.reserve(listed.size());
        forEachListedRow(database, m_run, rangesOf(listed),
                         [&](Row row) { found.listed.append(std::move(row)); });
        QHash<qsizetype, RowRecord> stored;
        stored.reserve(recorded.size());
        const auto keep = [&](RowRecord &&record) {
            stored.emplace(qsizetype{record.facts.index}, std::move(record));
        };
        forEachRecord(database, m_run, rangesOf(written), keep, parts);
        if (withLinks)
            readLinkRecords(database, m_run, stored);
        stored.insert(found.records);
        found.records = std::move(stored);
    };
    if (auto problem = listed.isEmpty() && written.isEmpty() ? std::nullopt : m_file->read(readFile))
        return *problem;
    const auto isFound = [&](qsizetype index) { return found.records.contains(index); };
    if (found.listed.size() != listed.size() || !std::all_of(written.cbegin(), written.cend(), isFound))
        return Problem{whyRowsAreMissing().arg(m_file->shownName())};

    lock.lock();
    for (auto record = found.records.begin(); record != found.records.end() && !m_bodies.isEmpty(); ++record)
        record->facts.body = m_bodies.value(record.key());
    return found;
}

} // namespace batchfetch
