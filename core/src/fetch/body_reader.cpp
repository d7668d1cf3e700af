#include "fetch/body_reader.h"

#include "support/text.h"

#include <algorithm>

namespace batchfetch {
namespace {

constexpr std::size_t mostLayers = 3;

} // namespace

BodyReader::BodyReader(FetchResult &result, const FetchOptions &options, QDeadlineTimer deadline)
    : m_result(result), m_options(options), m_deadline(deadline)
{
    const QByteArrayList codings = result.header("content-encoding").toLower().split(',');
    for (auto applied = codings.rbegin(); applied != codings.rend() && m_unknownCoding.isEmpty(); ++applied) {
        const QByteArray coding = applied->trimmed();
        const bool gzip = coding == "gzip" || coding == "x-gzip";
        if ((gzip || coding == "deflate") && m_layers.size() < mostLayers)
            m_layers.push_back(std::make_unique<Inflater>(gzip));
        else if (coding != "identity")
            m_unknownCoding = coding;
    }
}

void BodyReader::saveAs(QStringView pathAndQuery)
{
    m_file.emplace(m_options.bodyDirectory, m_result.index, pathAndQuery);
}

BodyReader::State BodyReader::feed(QByteArrayView data)
{
    m_bytesAsSent += data.size();
    if (!decode(0, data) && m_state == State::Reading)
        m_state = State::Corrupt;
    return m_state;
}

bool BodyReader::isComplete() const
{
    // Qt can miss this on an unbuffered socket. With no bytes at all it may be an answer that has no body.
    if (m_bytesAsSent > 0 && m_bytesAsSent < m_result.header("content-length").toLongLong() &&
        m_result.header("transfer-encoding").isEmpty())
        return false;
    return std::all_of(m_layers.begin(), m_layers.end(),
                       [](const auto &layer) { return layer->isComplete(); });
}

QString BodyReader::finish()
{
    QString note;
    if (!m_unknownCoding.isEmpty() && m_result.bytes > 0) {
        note =
            Text::tr("The body is encoded as “%1”, which BatchFetch does not decode, so it is taken as sent.")
                .arg(excerpt(QString::fromLatin1(m_unknownCoding), 40));
    }
    if (m_file) {
        const auto path = m_file->commit();
        m_result.saveFailed = !path;
        if (path)
            m_result.bodyFile = *path;
        else
            appendSentence(note, path.problem().message);
    }
    return note;
}

bool BodyReader::decode(std::size_t layer, QByteArrayView data)
{
    if (layer == m_layers.size())
        return store(data);
    return m_layers[layer]->feed(data, [this, layer](QByteArrayView inflated) {
        // A few kilobytes can inflate for minutes, and no timer fires meanwhile.
        if (m_deadline.hasExpired())
            m_state = State::OutOfTime;
        return m_state == State::Reading && decode(layer + 1, inflated);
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
    return m_state == State::Reading;
}

} // namespace batchfetch
