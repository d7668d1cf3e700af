#pragma once

#include "workbooks.h"

namespace batchfetch::test {

/// Returns the parts of a Word document with this body, whose own part has these relationships.
inline Parts wordParts(const QByteArray &body, const QByteArray &related = {})
{
    return {{"_rels/.rels", relations(relation("d", "officeDocument", "word/document.xml"))},
            {"word/_rels/document.xml.rels", relations(related)},
            {"word/document.xml", "<w:document><w:body>" + body + "</w:body></w:document>"}};
}

inline Parts openDocumentParts(const QByteArray &body)
{
    return {{"mimetype", "application/vnd.oasis.opendocument.text"},
            {"content.xml", "<office:document-content>" + body + "</office:document-content>"}};
}

/// Returns a PDF with one page for each text of annotations. `trailer` has further entries for its trailer.
inline QByteArray pdfOf(const QByteArrayList &pages, const QByteArray &trailer = {})
{
    QByteArrayList objects{"<</Type/Catalog/Pages 2 0 R>>", {}};
    QByteArray kids;
    for (const QByteArray &annotations : pages) {
        objects.append("<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Resources<<>>/Annots[" + annotations +
                       "]>>");
        kids += QByteArray::number(objects.size()) + " 0 R ";
    }
    objects[1] = "<</Type/Pages/Kids[" + kids + "]/Count " + QByteArray::number(pages.size()) + ">>";
    const QByteArray size = QByteArray::number(objects.size() + 1);
    QByteArray file = "%PDF-1.4\n";
    QByteArray table = "xref\n0 " + size + "\n0000000000 65535 f \n";
    for (qsizetype index = 0; index < objects.size(); ++index) {
        table += QByteArray::number(file.size()).rightJustified(10, '0') + " 00000 n \n";
        file += QByteArray::number(index + 1) + " 0 obj\n" + objects[index] + "\nendobj\n";
    }
    return file + table + "trailer<</Size " + size + "/Root 1 0 R" + trailer + ">>\nstartxref\n" +
           QByteArray::number(file.size()) + "\n%%EOF\n";
}

inline QByteArray pdfLink(const QByteArray &url)
{
    return "<</Type/Annot/Subtype/Link/A<</S/URI/URI(" + url + ")>>>>";
}

} // namespace batchfetch::test
