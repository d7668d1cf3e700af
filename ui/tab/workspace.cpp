#include "tab/workspace.h"

#include <QDir>
#include <QRegularExpression>
#include <QUuid>

namespace batchfetch::ui {

bool RunFolder::isAutomatic(const QString &entry)
{
    static const QRegularExpression ourName(QStringLiteral(R"(\Atab-[0-9a-f]{32}\.batchfetch\z)"));
    return ourName.match(entry).hasMatch();
}

QString RunFolder::newEntry()
{
    return QLatin1String("tab-") + QUuid::createUuid().toString(QUuid::Id128) + runFileSuffix.toString();
}

std::shared_ptr<RunFile> RunFolder::fileOf(const QString &entry) const
{
    if (!isAutomatic(entry))
        return RunFile::at(entry);
    return m_path.isEmpty() ? RunFile::temporary() : RunFile::at(QDir(m_path).filePath(entry));
}

QStringList RunFolder::entries() const
{
    QStringList names =
        m_path.isEmpty() ? QStringList() : QDir(m_path).entryList(QDir::Files, QDir::Time | QDir::Reversed);
    names.removeIf(std::not_fn(isAutomatic));
    return names;
}

void RunFolder::discard(const QString &entry) const
{
    if (!m_path.isEmpty() && isAutomatic(entry))
        RunFile::remove(QDir(m_path).filePath(entry));
}

} // namespace batchfetch::ui
