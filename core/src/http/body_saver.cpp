#include "http/body_saver.h"

namespace batchfetch {

BodySaver::BodySaver(DiskQueue &disk, const QString &path)
    : m_disk(disk), m_file(std::make_shared<std::optional<BodyFile>>())
{
    m_disk.post(0, [file = m_file, path] { file->emplace(path); });
}

void BodySaver::write(QByteArrayView data)
{
    m_disk.post(data.size(), [file = m_file, bytes = data.toByteArray()] { (*file)->write(bytes); });
}

void BodySaver::commit(std::function<void(const Fallible<QString> &)> done)
{
    const auto path = std::make_shared<Fallible<QString>>(QString());
    m_disk.post(
        0,
        [file = m_file, path] {
            *path = (*file)->commit();
            file->reset();
        },
        [path, done = std::move(done)] { done(*path); });
}

void BodySaver::discard(std::function<void()> done)
{
    m_disk.post(
        0, [file = m_file] { file->reset(); }, std::move(done));
}

} // namespace batchfetch
