#include "window/state_keeper.h"

#include "common/background.h"
#include "export/formats.h"

#include <QDateTime>
#include <QDir>

namespace batchfetch::ui {
namespace {

constexpr QFile::Permissions ownerOnly = QFile::ReadOwner | QFile::WriteOwner;

std::optional<Problem> write(const QString &path, const SavedState &state)
{
    if (const auto problem = replaceFile(path, toJson(state), ownerOnly))
        return Problem{Text::tr("Your lists cannot be remembered in %1: %2.").arg(path, problem->message)};
    return std::nullopt;
}

} // namespace

StateKeeper::StateKeeper(const QString &folder, std::function<SavedState()> capture, QObject *parent)
    : QObject(parent), m_path(QDir(folder).filePath(QStringLiteral("state.json"))),
      m_capture(std::move(capture)), m_lock(m_path + QLatin1String(".lock"))
{
    QDir().mkpath(folder);
    QFile::setPermissions(folder, ownerOnly | QFile::ExeOwner);
    m_lock.setStaleLockTime(0);
    m_timer.setSingleShot(true);
    m_timer.setInterval(std::chrono::milliseconds(400));
    m_timer.callOnTimeout(this, &StateKeeper::saveInBackground);
}

SavedState StateKeeper::load()
{
    if (!m_lock.tryLock(0)) {
        Q_EMIT trouble(
            m_lock.error() == QLockFile::LockFailedError
                ? tr("Another BatchFetch window is open, so the lists in this one will not be remembered.")
                : tr("Your lists will not be remembered: %1 cannot be written.").arg(m_path));
        return {};
    }
    QFile file(m_path);
    if (!file.exists())
        return {};
    const auto state = stateFromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray());
    if (state)
        return *state;
    if (!file.rename(m_path + QDateTime::currentDateTime().toString(QStringLiteral(".yyyyMMdd-HHmmss"))))
        m_lock.unlock();
    Q_EMIT trouble(tr("%1 They are kept in %2.").arg(state.problem().message, file.fileName()));
    return {};
}

QString StateKeeper::runFolder() const
{
    const QDir folder = QFileInfo(m_path).dir();
    const QString name = QStringLiteral("runs");
    return m_lock.isLocked() && folder.mkpath(name) ? folder.filePath(name) : QString();
}

void StateKeeper::saveSoon()
{
    if (m_lock.isLocked() && !m_timer.isActive())
        m_timer.start();
}

void StateKeeper::saveNow()
{
    m_timer.stop();
    m_saving.waitForFinished();
    if (!m_lock.isLocked())
        return;
    if (const auto problem = write(m_path, m_capture()))
        Q_EMIT trouble(problem->message);
}

void StateKeeper::saveInBackground()
{
    if (!m_saving.isFinished())
        return saveSoon();
    SavedState state = m_capture();
    if (state == m_saved)
        return;
    m_saved = std::move(state);
    m_saving = runInBackground(
        this, [path = m_path, saved = m_saved] { return write(path, saved); },
        [this](const std::optional<Problem> &problem) {
            if (problem)
                Q_EMIT trouble(problem->message);
        });
}

} // namespace batchfetch::ui
