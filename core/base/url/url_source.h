#pragma once

#include <QStringList>

#include <functional>

namespace batchfetch {

/// A batch's URLs as they were typed, however their owner stores them. Safe to read in several threads.
class UrlSource {
public:
    UrlSource() = default;
    UrlSource(const QStringList &urls)
        : m_size(urls.size()), m_urlAt([urls](qsizetype index) { return urls[index]; })
    {
    }
    UrlSource(qsizetype size, std::function<QString(qsizetype)> urlAt)
        : m_size(size), m_urlAt(std::move(urlAt))
    {
    }

    [[nodiscard]] qsizetype size() const { return m_size; }
    [[nodiscard]] QString at(qsizetype index) const { return m_urlAt(index); }

private:
    qsizetype m_size = 0;
    std::function<QString(qsizetype)> m_urlAt;
};

} // namespace batchfetch
