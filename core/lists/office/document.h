#pragma once

#include "lists/formats/document/document_links.h"
#include "lists/formats/formats.h"
#include "lists/office/package.h"

namespace batchfetch {

/// Whether the bytes are a text document or a presentation, in Office Open XML or OpenDocument.
bool isOfficeDocument(const QByteArray &bytes);
/// Reads the links and the URLs in the text of such a file. Returns nothing for any other file.
FormatResult readOfficeDocument(const QByteArray &bytes, const ListOptions &options);

/// `main` is the part that has the document's body, or the presentation's list of slides.
std::optional<Problem> readOpenXmlDocument(Package &package, const QString &main, DocumentLinks &links);
inline bool isTypeOfOpenDocumentText(QStringView type)
{
    return type.contains(u"opendocument.text") || type.contains(u"opendocument.presentation");
}
std::optional<Problem> readOpenDocument(Package &package, DocumentLinks &links);

} // namespace batchfetch
