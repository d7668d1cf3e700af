#include "fetch/http/body_inspection.h"

namespace batchfetch {

BodyInspection::BodyInspection(WorkQueue &queue, Inspector::Opened opened, std::function<void()> onRead)
    : m_opened(std::move(opened)),
      m_feed(
          queue, [reader = m_opened.reader](QByteArrayView data) { reader->read(data); }, std::move(onRead))
{
}

void BodyInspection::read(QByteArrayView data)
{
    if (m_opened.wantsBody)
        m_feed.send(data);
}

void BodyInspection::finish(bool truncated, std::function<void(const QByteArray &)> done)
{
    const auto next = std::make_shared<QByteArray>();
    m_feed.post(
        0, [reader = m_opened.reader, truncated, next] { *next = reader->finish(truncated); },
        [next, done = std::move(done)] { done(*next); });
}

} // namespace batchfetch
