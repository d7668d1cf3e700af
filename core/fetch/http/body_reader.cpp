#include "fetch/http/body_reader.h"

#include "base/codings.h"
#include "base/text.h"

#include <QDir>

#include <algorithm>

namespace batchfetch {
namespace {

// More than one coding can make of a 64 KiB read. Nested ones could inflate for minutes, and stop every
// timer.
constexpr qint64 mostInflatedAtOnce = qint64{128} * 1024 * 1024;

} // namespace

BodyReader::BodyReader(FetchResult &result, const FetchOptions &options, bool isHead)
    : m_result(result), m_options(options)
{
    if (!isHead && result.status != 204 && result.status != 304 &&
        result.header("transfer-encoding").isEmpty())
        m_bytesToCome = result.header("content-length").toLongLong();
    const Codings codings = Codings::of(result);
    for (const Codings::Kind kind : codings.decoded)
        m_layers.push_back(std::make_unique<Inflater>(kind == Codings::Kind::Gzip));
    m_unknownCoding = codings.undecoded;
}

void BodyReader::saveAs(WorkQueue &disk, QStringView pathAndQuery, std::function<void()> onWritten)
{
    m_file.emplace(disk, QDir(m_options.bodyDirectory).filePath(bodyFileName(m_result.index, pathAndQuery)),
                   std::move(onWritten));
}

void BodyReader::inspectWith(WorkQueue &queue, Inspector::Opened opened, std::function<void()> onRead)
{
    m_inspection.emplace(queue, std::move(opened), std::move(onRead));
}

qint64 BodyReader::wantedBytes(qint64 most) const
{
    // What one feed inflates to waits for its queue in memory, and may be a thousand times as much. Nested
    // codings have a bound of their own, which small pieces would get round.
    constexpr qint64 smallPiece = 4096;
    return (m_file || m_inspection) && m_layers.size() == 1 ? std::min(most, smallPiece) : most;
}

BodyReader::State BodyReader::feed(QByteArrayView data)
{
    m_bytesToCome -= data.size();
    m_inflatedAtOnce = 0;
    if (!decode(0, data) && m_state == State::Reading)
        m_state = State::Corrupt;
    return m_state;
}

bool BodyReader::isComplete() const
{
    // Qt checks the length too, but can miss a cut on an unbuffered socket.
    return m_bytesToCome <= 0 && std::all_of(m_layers.begin(), m_layers.end(),
                                             [](const auto &layer) { return layer->isComplete(); });
}

void BodyReader::close(bool savesTruncated, std::function<void()> done)
{
    m_inspection.reset();
    const bool isResponse = m_result.outcome == Outcome::Response;
    if (isResponse && !m_unknownCoding.isEmpty() && m_result.bytes > 0) {
        appendSentence(
            m_result.message,
            Text::tr("The body is encoded as “%1”, which BatchFetch does not decode, so it is taken as sent.")
                .arg(excerpt(QString::fromLatin1(m_unknownCoding), 40)));
    }
    if (!m_file)
        return done();
    if (isResponse && m_state == State::Capped && !savesTruncated) {
        m_result.saveFailed = true;
        appendSentence(m_result.message,
                       Text::tr("The body was not saved, because it is larger than the default cap. Raise "
                                "FetchOptions::maxBytes, or set it to 0."));
    }
    if (!isResponse || m_result.saveFailed || (m_state != State::Capped && !isComplete()))
        return m_file->discard(std::move(done));
    m_file->commit([this, done = std::move(done)](const Fallible<QString> &path) {
        m_result.saveFailed = !path;
        if (path)
            m_result.bodyFile = *path;
        else
            appendSentence(m_result.message, path.problem().message);
        done();
    });
}

void BodyReader::discard(std::function<void()> done)
{
    m_result.body.clear();
    m_result.bytes = 0;
    m_result.truncated = false;
    m_file ? m_file->discard(std::move(done)) : done();
}

bool BodyReader::decode(std::size_t layer, QByteArrayView data)
{
    if (layer == m_layers.size())
        return store(data);
    return m_layers[layer]->feed(data, [this, layer](QByteArrayView inflated) {
        m_inflatedAtOnce += inflated.size();
        return m_inflatedAtOnce <= mostInflatedAtOnce && decode(layer + 1, inflated);
    });
}

bool BodyReader::store(QByteArrayView data)
{
    if (m_options.maxBytes > 0 && data.size() > m_options.maxBytes - m_result.bytes) {
        data.truncate(m_options.maxBytes - m_result.bytes);
        m_result.truncated = true;
        m_state = State::Capped;
    }
    m_result.bytes += data.size();
    m_result.body.append(
        data.first(std::min<qint64>(data.size(), m_options.keptBodyBytes - m_result.body.size())));
    if (m_file)
        m_file->write(data);
    if (m_inspection)
        m_inspection->read(data);
    return m_state == State::Reading;
}

} // namespace batchfetch
