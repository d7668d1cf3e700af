#include "lists/office/package.h"

#include "lists/url_list.h"

#include <QDir>
#include <QUrl>

#include <cstring>
#include <zip.h>

namespace batchfetch {
namespace {

/// Normalises a part's name, because programs differ in case, slashes and percent-encoding.
QString keyOfPart(const QString &name)
{
    // On Windows, cleanPath() would keep two slashes at the start.
    const QString path = QLatin1String("./") + QUrl::fromPercentEncoding(name.toUtf8()).replace(u'\\', u'/');
    return u'/' + QDir::cleanPath(path).toLower();
}

Problem unpacksTooLarge()
{
    return {Text::tr("This file unpacks to more than 512 MiB; split it, or save a sheet as CSV.")};
}

} // namespace

Problem damagedOfficeFile()
{
    return {Text::tr("This file is damaged or cut short. Open it in its own program, and save it again, a "
                     "workbook as .xlsx or CSV.")};
}

Fallible<Package> Package::open(const QByteArray &bytes)
{
    zip_source_t *source = zip_source_buffer_create(bytes.constData(), bytes.size(), 0, nullptr);
    zip_t *opened = source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (!opened) {
        zip_source_free(source);
        return damagedOfficeFile();
    }
    Package package;
    package.m_bytes = bytes;
    package.m_zip.reset(opened, zip_discard);
    package.m_bytesLeft = maxListBytes;
    zip_uint64_t left = maxListBytes;
    for (zip_int64_t index = zip_get_num_entries(opened, 0) - 1; index >= 0; --index) {
        zip_stat_t entry;
        if (zip_stat_index(opened, index, 0, &entry) != 0)
            return damagedOfficeFile();
        if (entry.size > left)
            return unpacksTooLarge();
        if (entry.encryption_method != ZIP_EM_NONE)
            return Problem{
                Text::tr("This zip file is locked with a password; unpack the list from it first.")};
        left -= entry.size;
        package.m_entries.insert(keyOfPart(QString::fromUtf8(entry.name)), {entry.index, qint64(entry.size)});
    }
    return package;
}

bool Package::has(const QString &part) const
{
    return m_entries.contains(keyOfPart(part));
}

std::optional<Problem> Package::unpack(const QString &part,
                                       const std::function<void(const ByteSource &)> &consume)
{
    const auto entry = m_entries.constFind(keyOfPart(part));
    if (entry == m_entries.cend())
        return damagedOfficeFile();
    if ((m_bytesLeft -= entry->size) < 0)
        return unpacksTooLarge();
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t *)> file(
        zip_fopen_index(m_zip.get(), entry->index, 0), zip_fclose);
    bool isDamaged = !file;
    // A part must not give more bytes than the zip file states, because the limit is based on that size.
    qint64 left = entry->size;
    consume([&](char *data, qint64 maxSize) -> qint64 {
        const qint64 size = isDamaged ? -1 : zip_fread(file.get(), data, maxSize);
        left -= size;
        isDamaged = size < 0 || left < 0;
        return isDamaged ? -1 : size;
    });
    return isDamaged ? std::optional(damagedOfficeFile()) : std::nullopt;
}

Fallible<QByteArray> Package::bytesOf(const QString &part)
{
    QByteArray bytes;
    const auto problem = unpack(part, [&](const ByteSource &source) {
        QByteArray piece(65'536, Qt::Uninitialized);
        for (qint64 size = 0; (size = source(piece.data(), piece.size())) > 0;)
            bytes.append(piece.constData(), size);
    });
    return problem ? Fallible<QByteArray>(*problem) : bytes;
}

Fallible<QByteArray> Package::withParts(const QHash<QString, QByteArray> &parts) const
{
    // libzip 1.7 may reuse the start of the buffer and then free it, even if it does not own it. So it gets a
    // copy to own.
    void *owned = std::malloc(m_bytes.size());
    Q_CHECK_PTR(owned);
    std::memcpy(owned, m_bytes.data(), m_bytes.size());
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): libzip frees it, although it takes a const pointer.
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t *)> file(
        zip_source_buffer_create(owned, m_bytes.size(), 1, nullptr), zip_source_free);
    zip_t *copy = file ? zip_open_from_source(file.get(), 0, nullptr) : nullptr;
    if (!copy)
        return damagedOfficeFile();
    zip_source_keep(file.get());
    bool isGood = true;
    for (const auto &[name, content] : parts.asKeyValueRange()) {
        const quint64 index = m_entries.value(keyOfPart(name)).index;
        zip_source_t *source = zip_source_buffer(copy, content.constData(), content.size(), 0);
        if (zip_file_replace(copy, index, source, 0) != 0) {
            zip_source_free(source);
            isGood = false;
        }
        zip_set_file_compression(copy, index, ZIP_CM_DEFLATE, 6);
    }
    if (!isGood || zip_close(copy) != 0) {
        zip_discard(copy);
        return damagedOfficeFile();
    }
    zip_stat_t info;
    if (zip_source_stat(file.get(), &info) != 0 || zip_source_open(file.get()) != 0)
        return damagedOfficeFile();
    QByteArray bytes(static_cast<qsizetype>(info.size), Qt::Uninitialized);
    isGood = zip_source_read(file.get(), bytes.data(), info.size) == bytes.size();
    zip_source_close(file.get());
    return isGood ? Fallible(bytes) : damagedOfficeFile();
}

std::optional<Problem> Package::read(const QString &part, const std::function<void(XmlReader &)> &read)
{
    std::optional<Problem> xmlError;
    auto problem = unpack(part, [&](const ByteSource &source) {
        XmlReader xml(source);
        if (xml.nextElement())
            read(xml);
        xmlError = xml.finish();
    });
    if (problem || !xmlError)
        return problem;
    return Problem{damagedOfficeFile().message + u' ' + Text::tr("Its XML %1").arg(xmlError->message)};
}

QString Package::nameOfRelations(const QString &part)
{
    return QString(part).insert(part.lastIndexOf(u'/') + 1, QLatin1String("_rels/")) + QLatin1String(".rels");
}

Fallible<Package::Relations> Package::relationsOf(const QString &part)
{
    const QString folder = part.first(part.lastIndexOf(u'/') + 1);
    const QString name = nameOfRelations(part);
    Relations relations;
    const auto readAll = [&](XmlReader &xml) {
        for (; xml.nextElement(); xml.skip()) {
            QString target = xml.attribute(u"Target").toString();
            if (xml.attribute(u"TargetMode") != u"External" && !target.contains(u"://")) {
                target.replace(u'\\', u'/');
                target = QDir::cleanPath(target.startsWith(u'/') ? target : folder + target);
            }
            relations.insert(xml.attribute(u"Id").toString(),
                             {xml.attribute(u"Type").toString().section(u'/', -1), target});
        }
    };
    if (auto problem = has(name) ? read(name, readAll) : std::nullopt)
        return *problem;
    return relations;
}

QString targetOfKind(const Package::Relations &relations, QStringView kind)
{
    const auto found = std::ranges::find_if(
        relations, [&](const Package::Relation &relation) { return relation.kind == kind; });
    return found == relations.end() ? QString() : found->target;
}

} // namespace batchfetch
