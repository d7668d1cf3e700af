#include "window/saved_state.h"

#include "runs/settings/stored_settings.h"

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
    json[u"baseUrl"] = withoutSecrets(tab.choices).baseUrl;
    json[u"forceTable"] = tab.choices.forceTable;
    json[u"sheet"] = tab.choices.sheet;
    json[u"readsSitemaps"] = tab.choices.readsSitemaps;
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
                   json[u"baseUrl"].toString(),
                   json[u"forceTable"].toBool(),
                   json[u"sheet"].toString(),
                   json[u"readsSitemaps"].toBool()};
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
                     document[u"recentFiles"].toVariant().toStringList()};
    const QJsonArray tabs = document[u"tabs"].toArray();
    for (const QJsonValue tab : tabs)
        state.tabs.append(tabFromJson(tab));
    return state;
}

} // namespace batchfetch::ui
