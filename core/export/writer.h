#pragma once

#include "export/columns.h"

class QIODevice;

namespace batchfetch {

/// Writes rows in one format: begin(), add() for each, then finish(). Each returns false if the device
/// failed, and its errorString() then says why. The device must outlive the writer, and be open by begin().
class Writer {
public:
    Writer(QIODevice &device, QList<Column> columns) : m_device(device), m_columns(std::move(columns)) {}
    virtual ~Writer() = default;
    Q_DISABLE_COPY_MOVE(Writer)

    [[nodiscard]] virtual bool begin() { return true; }
    [[nodiscard]] virtual bool add(const Row &row) = 0;
    /// Flushes a file.
    [[nodiscard]] virtual bool finish();
    /// Why it has failed, where that is no fault of the device. The end of a sentence, or empty.
    [[nodiscard]] virtual QString ownFailure() const { return {}; }
    [[nodiscard]] const QList<Column> &columns() const { return m_columns; }

protected:
    [[nodiscard]] QStringList columnNames() const;
    [[nodiscard]] QList<Value> valuesOf(const Row &row) const;
    /// As UTF-8.
    [[nodiscard]] bool write(QStringView text);
    [[nodiscard]] QIODevice &device() const { return m_device; }

private:
    QIODevice &m_device;
    QList<Column> m_columns;
};

/// Writes CSV, or TSV if the separator is a tab.
class CsvWriter : public Writer {
public:
    CsvWriter(QIODevice &device, QList<Column> columns, bool byteOrderMark, QChar separator = u',')
        : Writer(device, std::move(columns)), m_byteOrderMark(byteOrderMark), m_separator(separator)
    {
    }

    bool begin() override;
    bool add(const Row &row) override { return write(csvRecord(valuesOf(row), m_separator)); }

private:
    bool m_byteOrderMark;
    QChar m_separator;
};

class JsonLinesWriter : public Writer {
public:
    using Writer::Writer;

    bool add(const Row &row) override { return write(jsonRecord(m_names, valuesOf(row))); }

private:
    QStringList m_names = columnNames();
};

} // namespace batchfetch
