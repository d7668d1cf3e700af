#pragma once

#include "lists/formats/xml_reader.h"

#include <QHash>

#include <functional>

struct zip;

namespace batchfetch {

Problem damagedOfficeFile();

/// An Office Open XML package: a zip file of XML parts that refer to each other through relationships.
class Package {
public:
    struct Relation {
        /// The last word of its type, such as "worksheet".
        QString kind;
        /// The name of a part, or a URL as it is written.
        QString target;
    };
    /// The key is the relationship's id.
    using Relations = QHash<QString, Relation>;

    /// Fails if the parts add up to more than maxListBytes. `bytes` must outlive the package.
    static Fallible<Package> open(const QByteArray &bytes);

    [[nodiscard]] bool has(const QString &part) const;
    /// Calls `read` with a reader at the part's root element. The part is decompressed as it is read.
    std::optional<Problem> read(const QString &part, const std::function<void(XmlReader &)> &read);
    /// An empty `part` gives the relationships of the package itself.
    Fallible<Relations> relationsOf(const QString &part);
    [[nodiscard]] static QString nameOfRelations(const QString &part);

    Fallible<QByteArray> bytesOf(const QString &part);
    /// Returns a copy of the zip file with the content of some parts replaced.
    [[nodiscard]] Fallible<QByteArray> withParts(const QHash<QString, QByteArray> &parts) const;

private:
    struct Entry {
        quint64 index = 0;
        qint64 size = 0;
    };

    std::optional<Problem> unpack(const QString &part,
                                  const std::function<void(const ByteSource &)> &consume);

    QByteArrayView m_bytes;
    std::shared_ptr<zip> m_zip;
    QHash<QString, Entry> m_entries;
    /// How much more may be decompressed. It is counted per read, because many sheets may refer to one part.
    qint64 m_bytesLeft = 0;
};

/// Returns the target of a relationship of that kind, or an empty string.
QString targetOfKind(const Package::Relations &relations, QStringView kind);

} // namespace batchfetch
