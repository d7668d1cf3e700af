#include "store/record_packer.h"

#include <QVarLengthArray>

namespace batchfetch {
namespace {

// Together they bound a packer to a few megabytes.
constexpr qsizetype mostRepeats = 10'000;
constexpr qsizetype longestRepeat = 256;

/// The one list of fields, for both directions. The bindings stop compiling when a record gains a field.
template <typename Coder, typename Record>
void codeFields(Coder &coder, Record &record)
{
    auto &[facts, judgement] = record;
    auto &[verdict, explanation] = judgement;
    [[maybe_unused]] auto &[index, url, outcome, message, status, firstStatus, finalUrl, redirects, headers,
                            body, bytes, truncated, saveFailed, bodyFile, attempts, startedAt, duration] =
        facts;
    const auto numbers = [&](auto &...field) { (coder.number(field), ...); };
    numbers(index, outcome, status, firstStatus, bytes, truncated, saveFailed, attempts, startedAt, duration,
            verdict);
    coder.text(url);
    coder.text(finalUrl);
    coder.text(bodyFile);
    coder.repeated(message);
    coder.repeated(explanation);
    coder.size(redirects);
    for (auto &redirect : redirects) {
        coder.text(redirect.url);
        coder.number(redirect.status);
    }
    coder.size(headers);
    for (auto &header : headers) {
        coder.repeated(header.name);
        coder.repeated(header.value);
    }
}

} // namespace

class RecordPacker::Packing {
public:
    explicit Packing(RecordPacker &packer) : m_packer(packer) {}

    [[nodiscard]] QByteArray result() const { return {m_bytes.constData(), m_bytes.size()}; }

    /// Seven bits a byte, the lowest first.
    template <typename Number>
    void number(Number value)
    {
        auto rest = static_cast<quint64>(value);
        for (; rest >= 0x80; rest >>= 7)
            m_bytes.append(static_cast<char>(rest | 0x80));
        m_bytes.append(static_cast<char>(rest));
    }
    void number(std::chrono::milliseconds time) { number(time.count()); }
    void number(std::optional<int> value)
    {
        number(value.has_value());
        if (value)
            number(*value);
    }
    void size(const auto &list) { number(list.size()); }
    void text(const QString &value) { raw(value.toUtf8()); }
    void repeated(const QString &value) { repeated(value.toUtf8()); }
    /// Its number among the repeats, from 1; or 0 and then itself.
    void repeated(const QByteArray &value)
    {
        qsizetype known = m_packer.m_numberOfRepeat.value(value);
        if (known == 0 && value.size() <= longestRepeat && m_packer.m_repeats.size() < mostRepeats) {
            const QByteArray tight(value.constData(), value.size());
            m_packer.m_repeats.append(tight);
            known = m_packer.m_repeats.size();
            m_packer.m_numberOfRepeat.insert(tight, known);
        }
        number(known);
        if (known == 0)
            raw(value);
    }

private:
    void raw(const QByteArray &value)
    {
        size(value);
        m_bytes.append(value.constData(), value.size());
    }

    RecordPacker &m_packer;
    QVarLengthArray<char, 1024> m_bytes;
};

class RecordPacker::Unpacking {
public:
    Unpacking(const RecordPacker &packer, QByteArrayView bytes) : m_packer(packer), m_rest(bytes) {}

    [[nodiscard]] bool atEnd() const { return m_rest.isEmpty(); }

    template <typename Number>
    void number(Number &value)
    {
        value = static_cast<Number>(next());
    }
    void number(std::optional<int> &value)
    {
        if (next() != 0)
            value = static_cast<int>(next());
    }
    void size(auto &list) { list.resize(next()); }
    void text(QString &value) { value = QString::fromUtf8(raw()); }
    void repeated(QString &value)
    {
        QByteArray bytes;
        repeated(bytes);
        value = QString::fromUtf8(QByteArrayView(bytes));
    }
    void repeated(QByteArray &value)
    {
        const qint64 known = next();
        value = known == 0 ? raw().toByteArray() : m_packer.m_repeats[known - 1];
    }

private:
    QByteArrayView take(qsizetype count) { return std::exchange(m_rest, m_rest.sliced(count)).first(count); }
    QByteArrayView raw() { return take(next()); }
    qint64 next()
    {
        quint64 value = 0;
        for (int shift = 0;; shift += 7) {
            const auto byte = static_cast<uchar>(take(1).front());
            value |= quint64{byte & 0x7fU} << shift;
            if (byte < 0x80)
                return static_cast<qint64>(value);
        }
    }

    const RecordPacker &m_packer;
    QByteArrayView m_rest;
};

QByteArray RecordPacker::pack(const RowRecord &record)
{
    Packing packing(*this);
    codeFields(packing, record);
    return packing.result();
}

RowRecord RecordPacker::unpack(QByteArrayView bytes) const
{
    Unpacking unpacking(*this, bytes);
    RowRecord record;
    codeFields(unpacking, record);
    Q_ASSERT(unpacking.atEnd());
    return record;
}

} // namespace batchfetch
