#include "window/saved_state.h"

#include "common/background.h"
#include "export/formats.h"
#include "runs/settings/settings.h"
#include "system/files.h"

#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace batchfetch::ui {
namespace {

constexpr int formatVersion = 1;

QString toBase64(const QByteArray &bytes)
{
    return QString::fromLatin1(bytes.toBase64());
}

QByteArray fromBase64(const QJsonValue &value)
{
    return QByteArray::fromBase64(value.toString().toLatin1());
}

QJsonObject tabToJson(const TabState &tab)
{
    QJsonArray columns;
    for (const ColumnLayout &column : tab.columns) {
        QJsonObject json;
        json[u"name"] = column.name;
        json[u"width"] = column.width;
        json[u"hidden"] = column.hidden;
        columns.append(json);
    }

    QJsonObject json;
    json[u"list"] = withoutSecrets(tab.text, tab.choices);
    json[u"fileName"] = tab.choices.fileName;
    json[u"urlColumn"] = tab.choices.urlColumns.value(0);
    json[u"expectUrlColumn"] = tab.choices.expectUrlColumn;
    json[u"expectStatusColumn"] = tab.choices.expectStatusColumn;
    json[u"expectTextColumns"] = QJsonArray::fromStringList(tab.choices.expectTextColumns);
    json[u"expectSha256Column"] = tab.choices.expectSha256Column;
    json[u"baseUrl"] = withoutSecrets(tab.choices).baseUrl;
    json[u"forceTable"] = tab.choices.forceTable;
    json[u"sheet"] = tab.choices.sheet;
    json[u"readsSitemaps"] = tab.choices.readsSitemaps;
    json[u"readsLinks"] = tab.choices.readsLinks;
    json[u"crawls"] = tab.choices.crawls;
    json[u"hasSourceColumn"] = tab.choices.hasSourceColumn;
    json[u"options"] = batchfetch::toJson(withoutSecrets(tab.settings));
    json[u"columns"] = columns;
    json[u"listSplitter"] = toBase64(tab.listSplitter);
    json[u"detailsSplitter"] = toBase64(tab.detailsSplitter);
    json[u"runFile"] = tab.runFile;
    json[u"runOfText"] = tab.runOfText;
    json[u"paths"] = QJsonArray::fromStringList(tab.origin.paths);
    json[u"encoding"] = tab.origin.encoding;
    return json;
}

TabState tabFromJson(const QJsonValue &json)
{
    TabState tab;
    tab.text = json[u"list"].toString();
    const QString urlColumn = json[u"urlColumn"].toString();
    tab.choices = {json[u"fileName"].toString(),
                   urlColumn.isEmpty() ? QStringList() : QStringList{urlColumn},
                   json[u"expectUrlColumn"].toString(),
                   json[u"expectStatusColumn"].toString(),
                   json[u"expectTextColumns"].toVariant().toStringList(),
                   json[u"expectSha256Column"].toString(),
                   json[u"baseUrl"].toString(),
                   json[u"forceTable"].toBool(),
                   json[u"sheet"].toString(),
                   json[u"readsSitemaps"].toBool(),
                   json[u"readsLinks"].toBool(),
                   json[u"crawls"].toBool(),
                   json[u"hasSourceColumn"].toBool()};
    tab.settings = settingsFromJson(json[u"options"].toObject());
    const QJsonArray columns = json[u"columns"].toArray();
    for (const QJsonValue column : columns)
        tab.columns.append(
            {column[u"name"].toString(), column[u"width"].toInt(), column[u"hidden"].toBool()});
    tab.listSplitter = fromBase64(json[u"listSplitter"]);
    tab.detailsSplitter = fromBase64(json[u"detailsSplitter"]);
    tab.runFile = json[u"runFile"].toString();
    tab.runOfText = json[u"runOfText"].toInt();
    tab.origin = {json[u"paths"].toVariant().toStringList(), json[u"encoding"].toString()};
    return tab;
}

std::optional<Problem> writeState(const QString &path, const SavedState &state)
{
    if (const auto problem = replaceFile(path, toJson(state), QFile::ReadOwner | QFile::WriteOwner))
        return Problem{Text::tr("Your lists cannot be remembered in %1: %2.").arg(path, problem->message)};
    return std::nullopt;
}

} // namespace

QByteArray toJson(const SavedState &state)
{
    QJsonArray tabs;
    for (const TabState &tab : state.tabs)
        tabs.append(tabToJson(tab));
    QJsonObject json;
    json[u"version"] = formatVersion;
    json[u"geometry"] = toBase64(state.geometry);
    json[u"currentTab"] = state.currentTab;
    json[u"tabs"] = tabs;
    json[u"recentFiles"] = QJsonArray::fromStringList(state.recentFiles);
    json[u"exportFileType"] = state.exportFileType;
    return QJsonDocument(json).toJson();
}

Fallible<SavedState> stateFromJson(const QByteArray &json)
{
    const QJsonDocument document = QJsonDocument::fromJson(json);
    const int version = document[u"version"].toInt();
    if (version > formatVersion)
        return Problem{Text::tr("The remembered lists are from a newer BatchFetch.")};
    if (version < 1 || !document[u"tabs"].isArray())
        return Problem{Text::tr("The remembered lists could not be read.")};

    SavedState state{fromBase64(document[u"geometry"]),
                     document[u"currentTab"].toInt(),
                     {},
                     document[u"recentFiles"].toVariant().toStringList(),
                     document[u"exportFileType"].toString()};
    const QJsonArray tabs = document[u"tabs"].toArray();
    for (const QJsonValue tab : tabs)
        state.tabs.append(tabFromJson(tab));
    return state;
}

StateStore::StateStore(const QString &folder, std::function<SavedState()> capture, QObject *parent)
    : QObject(parent), m_path(QDir(folder).filePath(QStringLiteral("state.json"))),
      m_capture(std::move(capture)), m_lock(m_path + QLatin1String(".lock"))
{
    QDir().mkpath(folder);
    makePrivate(folder);
    m_lock.setStaleLockTime(0);
}

SavedState StateStore::load()
{
    if (!m_lock.tryLock(0)) {
        Q_EMIT failed(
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
    Q_EMIT failed(tr("%1 They are kept in %2.").arg(state.problem().message, file.fileName()));
    return {};
}

QString StateStore::runFolder() const
{
    const QDir folder = QFileInfo(m_path).dir();
    const QString name = QStringLiteral("runs");
    return m_lock.isLocked() && folder.mkpath(name) ? folder.filePath(name) : QString();
}

void StateStore::saveSoon()
{
    if (m_lock.isLocked() && !m_timer.isActive())
        m_timer.start();
}

void StateStore::saveNow()
{
    m_timer.stop();
    m_saving.waitForFinished();
    if (!m_lock.isLocked())
        return;
    if (const auto problem = writeState(m_path, m_capture()))
        Q_EMIT failed(problem->message);
}

void StateStore::saveInBackground()
{
    if (!m_saving.isFinished())
        return saveSoon();
    SavedState state = m_capture();
    if (state == m_saved)
        return;
    m_saved = std::move(state);
    m_saving = runInBackground(
        this, [path = m_path, saved = m_saved] { return writeState(path, saved); },
        [this](const std::optional<Problem> &problem) {
            if (problem)
                Q_EMIT failed(problem->message);
        });
}

} // namespace batchfetch::ui
