#pragma once

#include <QMap>
#include <QStringList>

#include <zip.h>

namespace batchfetch::test {

using Parts = QMap<QByteArray, QByteArray>;

inline QByteArray zipOf(const Parts &parts, zip_int32_t method = ZIP_CM_DEFLATE)
{
    zip_source_t *memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(memory);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
    for (const auto &[name, content] : parts.asKeyValueRange()) {
        zip_source_t *source = zip_source_buffer(zip, content.constData(), content.size(), 0);
        zip_set_file_compression(zip, zip_file_add(zip, name.constData(), source, 0), method, 1);
    }
    zip_close(zip);
    zip_stat_t whole;
    zip_source_stat(memory, &whole);
    QByteArray bytes(qsizetype(whole.size), Qt::Uninitialized);
    zip_source_open(memory);
    zip_source_read(memory, bytes.data(), bytes.size());
    zip_source_close(memory);
    zip_source_free(memory);
    return bytes;
}

/// Returns the content of a part, or an empty array if there is no such part.
inline QByteArray partOf(const QByteArray &bytes, const char *name)
{
    zip_t *zip = zip_open_from_source(zip_source_buffer_create(bytes.constData(), bytes.size(), 0, nullptr),
                                      0, nullptr);
    QByteArray content;
    if (zip_stat_t entry; zip_stat(zip, name, 0, &entry) == 0) {
        content.resize(qsizetype(entry.size));
        zip_file_t *part = zip_fopen(zip, name, 0);
        zip_fread(part, content.data(), content.size());
        zip_fclose(part);
    }
    zip_discard(zip);
    return content;
}

inline QByteArray relation(const QByteArray &id, const QByteArray &kind, const QByteArray &target)
{
    return "<Relationship Id='" + id + "' Type='urn:relationships/" + kind + "' Target='" + target +
           (kind == "hyperlink" ? "' TargetMode='External'/>" : "'/>");
}

inline QByteArray relations(const QByteArray &all)
{
    return "<Relationships>" + all + "</Relationships>";
}

/// Returns a <row> of inline strings. `cells` is separated by |.
inline QByteArray rowOfTexts(const QByteArray &cells)
{
    QByteArray row = "<row>";
    for (const QByteArray &cell : cells.split('|'))
        row += "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
    return row + "</row>";
}

/// Returns the parts of a workbook whose sheets have these names and <row>s, in xl/1.xml and so on. A sheet
/// whose name starts with a dot is hidden.
inline Parts workbookParts(const QList<std::pair<QByteArray, QByteArray>> &sheets)
{
    Parts parts{{"_rels/.rels", relations(relation("w", "officeDocument", "xl/workbook.xml"))}};
    QByteArray listed;
    QByteArray related =
        relation("t", "sharedStrings", "strings.xml") + relation("y", "styles", "styles.xml");
    for (qsizetype i = 0; i < sheets.size(); ++i) {
        const auto &[name, rows] = sheets[i];
        const QByteArray id = QByteArray::number(i + 1);
        listed += "<sheet name='" + name + (name.startsWith('.') ? "' state='hidden" : "") + "' r:id='" + id +
                  "'/>";
        related += relation(id, "worksheet", id + ".xml");
        parts["xl/" + id + ".xml"] = "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
    }
    parts["xl/workbook.xml"] = "<workbook><sheets>" + listed + "</sheets></workbook>";
    parts["xl/_rels/workbook.xml.rels"] = relations(related);
    return parts;
}

} // namespace batchfetch::test
