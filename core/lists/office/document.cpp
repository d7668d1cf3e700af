#include "lists/office/document.h"

namespace batchfetch {
namespace {

bool isOpenDocumentText(Package &package)
{
    const auto type = package.bytesOf(QStringLiteral("mimetype"));
    return type && isTypeOfOpenDocumentText(QString::fromLatin1(type->left(200)));
}

/// Returns an empty string unless the package is from Word or PowerPoint.
QString mainPartOfDocument(Package &package)
{
    const auto relations = package.relationsOf({});
    const QString part = relations ? targetOfKind(*relations, u"officeDocument") : QString();
    const QString name = part.section(u'/', -1).toLower();
    return name.startsWith(u"document") || name.startsWith(u"presentation") ? part : QString();
}

Fallible<Package> openIfZip(const QByteArray &bytes)
{
    return bytes.startsWith("PK\x03\x04") ? Package::open(bytes) : Problem();
}

} // namespace

bool isOfficeDocument(const QByteArray &bytes)
{
    auto package = openIfZip(bytes);
    return package && (isOpenDocumentText(*package) || !mainPartOfDocument(*package).isEmpty());
}

FormatResult readOfficeDocument(const QByteArray &bytes, const ListOptions &options)
{
    auto package = openIfZip(bytes);
    const QString main = package ? mainPartOfDocument(*package) : QString();
    if (!package || (main.isEmpty() && !isOpenDocumentText(*package)))
        return std::nullopt;
    DocumentLinks links(options);
    const auto problem =
        main.isEmpty() ? readOpenDocument(*package, links) : readOpenXmlDocument(*package, main, links);
    return problem ? *problem : links.finish();
}

} // namespace batchfetch
