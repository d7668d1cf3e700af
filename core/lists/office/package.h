#pragma once

#include "lists/formats/xml_reader.h"

#include <QHash>

#include <functional>

struct zip;

namespace batchfetch {

class PartDevice;

Problem damagedWorkbook();

/// The zip file that a workbook is: XML parts, which name each other through relationships.
class Package {
public:
    struct Relation {
        /// The last word of its type, such as "worksheet".
        QString kind;
        /// The name of a part, or a URL as it is written.
        QString target;
    };
    /// By their ids.
    using Relations = QHash<QString, Relation>;

    /// Refuses one that would unpack to more than a list may have. `bytes` must outlive it.
    static Fallible<Package> open(const QByteArray &bytes);

    [[nodiscard]] bool has(const QString &part) const;
    /// Gives `read` the part's XML, at its root. The part is unpacked only as fast as it is read.
    std::optional<Problem> read(const QString &part, const std::function<void(XmlReader &)> &read);
    /// An empty name stands for the package.
    Fallible<Relations> relationsOf(const QString &part);
    [[nodiscard]] static QString nameOfRelations(const QString &part);

    Fallible<QByteArray> bytesOf(const QString &part);
    /// The whole file once more, with other content in some of its parts.
    [[nodiscard]] Fallible<QByteArray> withParts(const QHash<QString, QByteArray> &parts) const;

private:
    struct Entry {
        quint64 index = 0;
        qint64 size = 0;
    };

    [[nodiscard]] Fallible<std::unique_ptr<PartDevice>> openPart(const QString &part);

    QByteArrayView m_bytes;
    std::shared_ptr<zip> m_zip;
    QHash<QString, Entry> m_entries;
    /// Of the limit, since many sheets may name one part.
    qint64 m_bytesLeft = 0;
};

/// The target of a relation of that kind. Empty if there is none.
QString targetOfKind(const Package::Relations &relations, QStringView kind);

} // namespace batchfetch
