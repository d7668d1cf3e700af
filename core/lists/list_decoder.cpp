#include "checks/page/page_decoder.h"
#include "fetch/http/inflater.h"
#include "lists/formats/urls_in_text.h"
#include "lists/list_reader.h"
#include "lists/office/workbook.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

#include <algorithm>

namespace batchfetch {
namespace {

QByteArray encodingOfFile(const QByteArray &bytes)
{
    if (const auto marked = QStringConverter::encodingForData(bytes))
        return QStringConverter::nameForEncoding(*marked);
    const QByteArray declared = PageDecoder::declaredEncoding(bytes);
    return declared.isEmpty() ? "UTF-8" : declared;
}

bool looksBinary(QStringView head)
{
    return head.startsWith(u"%PDF-") ||
           std::ranges::any_of(head, [](QChar c) { return c < u' ' && !c.isSpace(); });
}

} // namespace

int ListText::firstDamagedLine() const
{
    // Decoders for legacy encodings mark a bad byte with U+001A.
    const auto *damage =
        std::ranges::find_if(text, [](QChar c) { return c == QChar::ReplacementCharacter || c == u'\x1a'; });
    return countLineEnds(QStringView(text.begin(), damage)) + 1;
}

Fallible<QByteArray> readListBytes(QIODevice &file)
{
    if (file.size() > maxListBytes)
        return listTooLarge();
    QByteArray bytes;
    bytes.reserve(file.size());
    QByteArray piece(qsizetype{1024} * 1024, Qt::Uninitialized);
    while (const qint64 size = file.read(piece.data(), piece.size())) {
        if (size < 0)
            return Problem{Text::tr("Cannot be read: %1.").arg(file.errorString())};
        if (bytes.size() + size > maxListBytes)
            return listTooLarge();
        bytes.append(piece.constData(), size);
    }
    return bytes;
}

Fallible<QByteArray> readListBytes(const QString &path)
{
    QFile file(path);
    if (QFileInfo(path).isDir())
        return Problem{Text::tr("This is a folder, not a list.")};
    if (!file.open(QIODevice::ReadOnly))
        return Problem{Text::tr("Cannot be read: %1.").arg(file.errorString())};
    return readListBytes(file);
}

Fallible<ListText> decodeList(QByteArray bytes, const QString &encoding, const QString &sheet)
{
    if (isGzip(bytes)) {
        auto unpacked = gunzip(bytes, maxListBytes);
        if (!unpacked)
            return unpacked.problem();
        bytes = std::move(*unpacked);
    }
    if (mayBeWorkbook(bytes))
        return readWorkbook(bytes, sheet);

    const QByteArray name = encoding.isEmpty() ? encodingOfFile(bytes) : encoding.toLatin1();
    // Without Stateless, a character that the end of the file cuts off would be dropped silently.
    const auto makeDecoder = [&] {
        return QStringDecoder(name.constData(), QStringDecoder::Flag::Stateless);
    };
    QStringDecoder decoder = makeDecoder();
    if (!decoder.isValid()) {
        return Problem{Text::tr("“%1” is not a known encoding; try windows-1252, UTF-16 or Shift_JIS.")
                           .arg(excerpt(encoding, 40))};
    }
    if (bytes.startsWith("SQLite format 3")) {
        return Problem{
            Text::tr("This is a database, not a list. If it is a run file, use it with --again, --resume or "
                     "--report.")};
    }
    if (looksBinary(QString(makeDecoder().decode(bytes.left(256))).left(16))) {
        return Problem{
            Text::tr("This is a binary file, not text; save it as CSV (UTF-8) or .xlsx, or unpack it if "
                     "it is compressed.")};
    }
    ListText decoded{decoder.decode(bytes)};
    decoded.damaged = decoder.hasError();
    decoded.encoding = QString::fromLatin1(name);
    return decoded;
}

Fallible<QByteArray> gunzip(const QByteArray &packed, qsizetype limit)
{
    // The first pass only measures, so that a decompression bomb takes no memory.
    qsizetype size = 0;
    Inflater measuring(true);
    const bool isGood =
        measuring.feed(packed, [&](QByteArrayView piece) { return (size += piece.size()) <= limit; });
    if (size > limit)
        return Problem{Text::tr("This gzip file unpacks to more than %1 MiB.").arg(limit / 1024 / 1024)};
    // Trailing zeros are padding. Any other trailing data could be a lost part of the list.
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

} // namespace batchfetch
