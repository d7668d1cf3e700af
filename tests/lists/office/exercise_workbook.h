#pragma once

#include "documents.h"
#include "lists/list_reader.h"
#include "lists/office/document.h"
#include "moves.h"

namespace batchfetch::test {

/// Reads arbitrary bytes as a zip file, and also as the parts of a workbook, because few mutations of a zip
/// file pass its checksums. A ~ starts the next part. Returns false if an error has no message, or if an
/// updated workbook cannot be read.
inline bool exerciseWorkbookReader(const QByteArray &bytes)
{
    const QByteArrayList pieces = bytes.split('~');
    Parts parts = workbookParts({{"One", {}}, {"Two", rowOfTexts("a.test")}});
    parts["xl/1.xml"] = "<worksheet><sheetData><row>" + pieces.value(0) + "</row></sheetData>" +
                        pieces.value(1) + "</worksheet>";
    parts["xl/_rels/1.xml.rels"] = relations(relation("h", "hyperlink", "https://a.test/"));
    parts["xl/strings.xml"] = "<sst><si><t>url</t></si>" + pieces.value(2) + "</sst>";
    parts["xl/styles.xml"] =
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='" + pieces.value(3) +
        "'/></numFmts><cellXfs><xf numFmtId='164'/><xf numFmtId='22'/></cellXfs></styleSheet>";
    if (pieces.size() > 4)
        parts["xl/workbook.xml"] = "<workbook>" + pieces[4] + "</workbook>";
    const auto isAnswered = [](const QByteArray &file) {
        const auto text = decodeList(file);
        const auto list = text ? readList(text->text, {.sheet = text->sheet}) : text.problem();
        if (!list)
            return !list.problem().message.isEmpty();
        TextUpdate update = updateAllRows(text->text, {.sheet = text->sheet});
        auto changed = changeWorkbook(file, text->sheet, update.cells);
        const auto columns = AnnotatedColumns::of(
            text->text, parseEditedList(text->text, {.sheet = text->sheet}), {}, update.replaced);
        if (changed && columns)
            changed = annotateWorkbook(*changed, text->sheet, *columns);
        return changed ? bool(decodeList(*changed, {}, text->sheet)) : !changed.problem().message.isEmpty();
    };
    return isAnswered(zipOf(parts, ZIP_CM_STORE)) && isAnswered("PK\x03\x04" + bytes);
}

/// Reads arbitrary bytes as the body of each kind of document, and as a whole PDF. Returns false if an error
/// has no message.
inline bool exerciseDocumentReaders(const QByteArray &bytes)
{
    Parts word =
        wordParts(bytes, relation("h", "hyperlink", "https://a.test/") + relation("s", "slide", "slide.xml"));
    word["word/slide.xml"] = word["word/document.xml"];
    const std::array results{readOfficeDocument(zipOf(word, ZIP_CM_STORE), {}),
                             readOfficeDocument(zipOf(openDocumentParts(bytes), ZIP_CM_STORE), {}),
                             readPdf(pdfOf({bytes}), {}), readPdf("%PDF-" + bytes, {})};
    return std::ranges::all_of(results, [](const FormatResult &list) {
        return list && (*list || !list->problem().message.isEmpty());
    });
}

} // namespace batchfetch::test
