#include "lists/formats/gzip.h"

#include "fetch/http/inflater.h"

#include <QFileInfo>

namespace batchfetch {

bool isGzip(const QByteArray &bytes)
{
    return bytes.startsWith("\x1f\x8b");
}

Fallible<QByteArray> gunzip(const QByteArray &packed, qsizetype limit)
{
    qsizetype size = 0;
    Inflater measuring(true);
    const bool isGood =
        measuring.feed(packed, [&](QByteArrayView piece) { return (size += piece.size()) <= limit; });
    if (size > limit)
        return Problem{Text::tr("This gzip file unpacks to more than %1 MiB.").arg(limit / 1024 / 1024)};
    // Zeros after the end are padding. Anything else may be more of the list.
    if (!isGood || !measuring.isComplete() || (measuring.hasIgnoredInput() && !packed.endsWith('\0')))
        return Problem{Text::tr("This gzip file is damaged or cut short; get it again.")};

    QByteArray bytes;
    bytes.reserve(size);
    Inflater(true).feed(packed, [&](QByteArrayView piece) {
        bytes.append(piece);
        return true;
    });
    return bytes;
}

QString unpackedName(const QString &path)
{
    const QString name = QFileInfo(path).fileName().toLower();
    return name.endsWith(u".gz") ? name.chopped(3) : name;
}

} // namespace batchfetch
