#pragma once

#include <batchfetch/fetch_result.h>

#include "fetch/body_file.h"
#include "fetch/inflater.h"

#include <memory>
#include <vector>

namespace batchfetch {

/// Takes a final response's body as it arrives: decodes it, counts it, caps it, and sends it to memory, to a
/// file, to both or nowhere.
class BodyReader {
public:
    enum class State { Reading, Capped, Corrupt };

    /// Fills in `result`, which has the response's headers. It and `options` must outlive the reader.
    BodyReader(FetchResult &result, const FetchOptions &options, bool isHead);

    void saveAs(QStringView pathAndQuery);
    State feed(QByteArrayView data);
    /// False if a compressed stream stopped before its end, or the body before its Content-Length.
    [[nodiscard]] bool isComplete() const;
    /// Called for Outcome::Response only. Returns a sentence if there is something to say about the body.
    QString finish();

private:
    bool decode(std::size_t layer, QByteArrayView data);
    bool store(QByteArrayView data);

    FetchResult &m_result;
    const FetchOptions &m_options;
    State m_state = State::Reading;
    qint64 m_bytesToCome = 0;    // by Content-Length
    qint64 m_inflatedAtOnce = 0; // by the present feed()
    std::vector<std::unique_ptr<Inflater>> m_layers;
    QByteArray m_unknownCoding;
    std::optional<BodyFile> m_file;
};

} // namespace batchfetch
