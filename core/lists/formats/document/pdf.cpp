#include "lists/formats/document/document_links.h"
#include "lists/formats/formats.h"

#include <QScopeGuard>

// The C++ headers of qpdf 11.3 do not compile with Clang as C++20.
#include <qpdf/qpdf-c.h>

namespace batchfetch {
namespace {

Problem damagedPdf()
{
    return {Text::tr("This PDF is damaged or cut short; get it again, or export it again from its source.")};
}

/// Follows the keys through nested dictionaries. Returns a null object if there is no such entry.
qpdf_oh entryAt(qpdf_data pdf, qpdf_oh object, std::initializer_list<const char *> keys)
{
    for (const char *key : keys)
        object =
            qpdf_oh_is_dictionary(pdf, object) ? qpdf_oh_get_key(pdf, object, key) : qpdf_oh_new_null(pdf);
    return object;
}

/// The standard allows only ASCII, but programs write UTF-8, or UTF-16 with a byte order mark.
QString uriOf(qpdf_data pdf, qpdf_oh object)
{
    const char *bytes = nullptr;
    size_t size = 0;
    if (!qpdf_oh_get_value_as_string(pdf, object, &bytes, &size))
        return {};
    if (std::string_view(bytes, size).starts_with("\xfe\xff"))
        qpdf_oh_get_value_as_utf8(pdf, object, &bytes, &size);
    return QString::fromUtf8(bytes, static_cast<qsizetype>(size)).remove(u'\0');
}

void addLinksOfPage(qpdf_data pdf, int index, const DocumentLinks::Base &base, DocumentLinks &links)
{
    const qpdf_oh annotations = entryAt(pdf, qpdf_get_page_n(pdf, index), {"/Annots"});
    const int count = qpdf_oh_is_array(pdf, annotations) ? qpdf_oh_get_array_n_items(pdf, annotations) : 0;
    QString last;
    for (int item = 0; item < count; ++item) {
        const QString uri =
            uriOf(pdf, entryAt(pdf, qpdf_oh_get_array_item(pdf, annotations, item), {"/A", "/URI"}));
        // A link that is wrapped has an annotation for each of its lines.
        if (std::exchange(last, uri) != uri)
            links.addTypedLink(uri, base, index + 1);
    }
    qpdf_oh_release_all(pdf);
}

} // namespace

FormatResult readPdf(const QByteArray &bytes, const ListOptions &options)
{
    if (!isPdf(bytes))
        return std::nullopt;
    qpdf_data pdf = qpdf_init();
    const auto cleanUp = qScopeGuard([&] { qpdf_cleanup(&pdf); });
    qpdf_silence_errors(pdf);
    qpdf_set_suppress_warnings(pdf, QPDF_TRUE);
    if (qpdf_read_memory(pdf, "", bytes.constData(), bytes.size(), nullptr) & QPDF_ERRORS) {
        if (qpdf_get_error_code(pdf, qpdf_get_error(pdf)) == qpdf_e_password)
            return Problem{Text::tr("This PDF is locked with a password; save a copy without one.")};
        return damagedPdf();
    }

    DocumentLinks links(options);
    const DocumentLinks::Base base =
        links.rebased(links.usersBase(), uriOf(pdf, entryAt(pdf, qpdf_get_root(pdf), {"/URI", "/Base"})));
    const int pages = qpdf_get_num_pages(pdf);
    for (int index = 0; index < pages && !links.isOverLimit(); ++index)
        addLinksOfPage(pdf, index, base, links);
    // qpdf repairs what it can, as viewers do, but the pages after a cut would be missing unnoticed.
    const bool isRepaired = qpdf_more_warnings(pdf);
    if (qpdf_get_error(pdf) || pages <= 0 || (isRepaired && !bytes.right(1024).contains("%%EOF")))
        return damagedPdf();
    auto list = links.finish();
    if (list) {
        list->notices.prepend(Text::tr("Only clickable links are read. URLs that are just printed are not."));
        if (isRepaired)
            list->notices.append(Text::tr("This PDF is slightly damaged, so some links may be missing."));
    }
    return list;
}

} // namespace batchfetch
