#include "fetch/http/body_reader.h"

#include "base/http.h"
#include "base/text.h"

#include <QDir>
#include <QStringConverter>

#include <algorithm>

namespace batchfetch {
namespace {

// A single coding cannot inflate a 64 KiB read to this size. Nested codings could inflate for minutes, and so
// block every timer of the pool.
constexpr qint64 maxInflatedAtOnce = qint64{128} * 1024 * 1024;

constexpr qint64 largeFileSize = qint64{1024} * 1024;
// A new connection delivers this much together with the headers, without a further round trip.
constexpr qint64 startOfLargeFile = qint64{8} * 1024;

bool isTextType(const QByteArray &type)
{
    return type.startsWith("text/") || type.endsWith("xml") || type.endsWith("json") ||
           type.endsWith("javascript") || type.endsWith("yaml");
}

bool startsAsBinary(QByteArrayView start)
{
    return start.startsWith("%PDF-") || (start.contains('\0') && !QStringConverter::encodingForData(start));
}

} // namespace

BodyReader::BodyReader(FetchResult &result, const FetchOptions &options, bool isHead)
    : m_result(result), m_options(options), m_maxBytes(options.maxBytes)
{
    if (!isHead && result.status != 204 && result.status != 304 &&
        result.header("transfer-encoding").isEmpty())
        m_bytesToCome = result.header("content-length").toLongLong();
    const Codings codings = Codings::of(result);
    for (const Codings::Kind kind : codings.decoded)
        m_layers.push_back(std::make_unique<Inflater>(kind == Codings::Kind::Gzip));
    m_unknownCoding = codings.undecoded;
}

void BodyReader::saveAs(WorkQueue &disk, QStringView pathAndQuery, std::function<void()> onRoom)
{
    m_file = std::make_shared<BodyFile>(
        QDir(m_options.bodyDirectory)
            .filePath(bodyFileName(m_result.index, pathAndQuery, m_result.header("content-disposition"))));
    m_disk.emplace(disk, std::move(onRoom));
    disk.post(0, [file = m_file] { file->open(); });
}

void BodyReader::inspectWith(WorkQueue &queue, Inspector::Opened opened, std::function<void()> onRoom)
{
    m_opened = std::move(opened);
    m_pages.emplace(queue, std::move(onRoom));
}

void BodyReader::stopEarlyInLargeFile()
{
    if (m_bytesToCome <= largeFileSize || m_opened.wantsLargeFile)
        return;
    m_awaitsFirstBytes = lacksMediaType(m_result);
    if (!m_awaitsFirstBytes && !isTextType(mediaTypeOf(m_result)))
        m_maxBytes = startOfLargeFile;
}

qint64 BodyReader::wantedBytes(qint64 limit) const
{
    // Inflated data waits in memory for its queue, and may be a thousand times as large as the input. Nested
    // codings are bounded by maxInflatedAtOnce instead, which small pieces would evade.
    constexpr qint64 smallPiece = 4096;
    return (m_disk || m_pages) && m_layers.size() == 1 ? std::min(limit, smallPiece) : limit;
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
    // Qt checks the length too, but can miss a truncated body on an unbuffered socket.
    return m_bytesToCome <= 0 &&
           std::ranges::all_of(m_layers, [](const auto &layer) { return layer->isComplete(); });
}

void BodyReader::finishInspection(std::function<void(const QByteArray &)> done)
{
    const auto next = std::make_shared<QByteArray>();
    m_pages->post([reader = m_opened.reader, truncated = m_result.truncated,
                   next] { *next = reader->finish(truncated); },
                  [next, done = std::move(done)] { done(*next); });
}

void BodyReader::close(bool savesTruncated, std::function<void()> done)
{
    m_pages.reset();
    const bool isResponse = m_result.outcome == Outcome::Response;
    const auto reader = std::exchange(m_opened, {}).reader;
    if (isResponse && !m_unknownCoding.isEmpty() && m_result.bytes > 0) {
        appendSentence(
            m_result.message,
            Text::tr("The body is encoded as “%1”, which BatchFetch does not decode, so it stays encoded.")
                .arg(excerpt(QString::fromLatin1(m_unknownCoding), 40)));
    }
    if (!m_file)
        return done();
    if (isResponse && reader && reader->isErrorPage())
        return discardFile(std::move(done));
    if (isResponse && m_state == State::Capped && !savesTruncated) {
        m_result.saveFailed = true;
        appendSentence(m_result.message,
                       Text::tr("The body was not saved, because it is larger than the default cap. Raise "
                                "FetchOptions::maxBytes, or set it to 0."));
    }
    if (!isResponse || m_result.saveFailed || (m_state != State::Capped && !isComplete()))
        return discardFile(std::move(done));
    const auto report = [this, done = std::move(done)] {
        const Fallible<QString> path = m_file->result();
        m_result.saveFailed = !path;
        if (path)
            m_result.bodyFile = *path;
        else
            appendSentence(m_result.message,
                           Text::tr("The body could not be saved: %1.").arg(path.problem().message));
        done();
    };
    m_disk->post([file = m_file] { file->commit(); }, report);
}

void BodyReader::discard(std::function<void()> done)
{
    m_result.body.clear();
    m_result.bytes = 0;
    m_result.truncated = false;
    m_file ? discardFile(std::move(done)) : done();
}

void BodyReader::discardFile(std::function<void()> done)
{
    m_disk->cancel();
    m_disk->post([file = m_file] { file->discard(); }, std::move(done));
}

bool BodyReader::decode(std::size_t layer, QByteArrayView data)
{
    if (layer == m_layers.size())
        return store(data);
    return m_layers[layer]->feed(data, [this, layer](QByteArrayView inflated) {
        m_inflatedAtOnce += inflated.size();
        return m_inflatedAtOnce <= maxInflatedAtOnce && decode(layer + 1, inflated);
    });
}

bool BodyReader::store(QByteArrayView data)
{
    if (std::exchange(m_awaitsFirstBytes, false) && startsAsBinary(data))
        m_maxBytes = startOfLargeFile;
    if (m_maxBytes > 0 && data.size() > m_maxBytes - m_result.bytes) {
        data.truncate(m_maxBytes - m_result.bytes);
        m_result.truncated = true;
        m_state = State::Capped;
    }
    m_result.bytes += data.size();
    m_result.body.append(
        data.first(std::min<qint64>(data.size(), m_options.keptBodyBytes - m_result.body.size())));
    if (m_disk)
        m_disk->send(data.size(), [file = m_file, bytes = data.toByteArray()] { file->write(bytes); });
    if (m_pages && m_opened.wantsBody)
        m_pages->send(data.size(),
                      [reader = m_opened.reader, bytes = data.toByteArray()] { reader->read(bytes); });
    return m_state == State::Reading;
}

} // namespace batchfetch
