#include "lists/formats/document/document_links.h"
#include "lists/formats/formats.h"

// Without this, qpdf 11 warns about a class that is not used here.
#define POINTERHOLDER_TRANSITION 4
#include <qpdf/QPDF.hh>
#include <qpdf/QPDFExc.hh>

namespace batchfetch {
namespace {

Problem damagedPdf()
{
    return {Text::tr("This PDF is damaged or cut short; get it again, or export it again from its source.")};
}

/// Returns a null object if there is no such entry.
QPDFObjectHandle entryOf(QPDFObjectHandle dictionary, const std::string &key)
{
    return dictionary.isDictionary() ? dictionary.getKey(key) : QPDFObjectHandle::newNull();
}

/// The standard allows only ASCII, but programs write UTF-8, or UTF-16 with a byte order mark.
QString uriOf(QPDFObjectHandle string)
{
    if (!string.isString())
        return {};
    const std::string bytes = string.getStringValue();
    return QString::fromStdString(bytes.starts_with("\xfe\xff") ? string.getUTF8Value() : bytes)
        .remove(u'\0');
}

void addLinksOfPage(const QPDFObjectHandle &page, int number, const DocumentLinks::Base &base,
                    DocumentLinks &links)
{
    QPDFObjectHandle annotations = entryOf(page, "/Annots");
    QString last;
    for (int index = 0; annotations.isArray() && index < annotations.getArrayNItems(); ++index) {
        const QString uri = uriOf(entryOf(entryOf(annotations.getArrayItem(index), "/A"), "/URI"));
        // A link that is wrapped has an annotation for each of its lines.
        if (std::exchange(last, uri) != uri)
            links.addTypedLink(uri, base, number);
    }
}

Fallible<UrlList> linksOfPdf(const QByteArray &bytes, const ListOptions &options)
{
    QPDF pdf;
    pdf.setSuppressWarnings(true);
    pdf.processMemoryFile("", bytes.constData(), bytes.size());
    DocumentLinks links(options);
    const DocumentLinks::Base base =
        links.rebased(links.usersBase(), uriOf(entryOf(entryOf(pdf.getRoot(), "/URI"), "/Base")));
    int number = 0;
    for (const QPDFObjectHandle &page : pdf.getAllPages()) {
        if (!links.isOverLimit())
            addLinksOfPage(page, ++number, base, links);
    }
    // qpdf repairs what it can, as viewers do, but the pages after a cut would be missing unnoticed.
    const bool isRepaired = pdf.anyWarnings();
    if (number == 0 || (isRepaired && !bytes.right(1024).contains("%%EOF")))
        return damagedPdf();
    auto list = links.finish();
    if (list) {
        list->notices.prepend(Text::tr("Only clickable links are read. URLs that are just printed are not."));
        if (isRepaired)
            list->notices.append(Text::tr("This PDF is slightly damaged, so some links may be missing."));
    }
    return list;
}

} // namespace

FormatResult readPdf(const QByteArray &bytes, const ListOptions &options)
{
    if (!isPdf(bytes))
        return std::nullopt;
    try {
        return linksOfPdf(bytes, options);
    } catch (const QPDFExc &error) {
        if (error.getErrorCode() == qpdf_e_password)
            return Problem{Text::tr("This PDF is locked with a password; save a copy without one.")};
        return damagedPdf();
    } catch (const std::exception &) {
        return damagedPdf();
    }
}

} // namespace batchfetch
