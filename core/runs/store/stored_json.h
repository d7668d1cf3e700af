#pragma once

#include "runs/store/database.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace batchfetch {

/// An array or an object, as the text of a column.
QString toStored(const auto &json)
{
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

/// Fails the database at text that is neither empty nor JSON.
inline QJsonDocument parseStored(Database &database, const QString &text)
{
    if (text.isEmpty())
        return {};
    QJsonDocument document = QJsonDocument::fromJson(text.toUtf8());
    if (document.isNull())
        database.failAsDamaged();
    return document;
}

inline QStringList textsOf(const QJsonArray &array)
{
    QStringList texts;
    texts.reserve(array.size());
    for (const auto &value : array)
        texts.append(value.toString());
    return texts;
}

} // namespace batchfetch
