#include "runs/settings/setting_values.h"

#include "base/text.h"
#include "fetch/validation.h"

#include <QFile>
#include <QTextStream>

#include <algorithm>
#include <cmath>

namespace batchfetch {
namespace {

Fallible<QByteArray> readSmallFile(const QString &path)
{
    constexpr qint64 maxBytes = qint64{4} * 1024 * 1024;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Problem{
            Text::tr("names “%1”, which cannot be read: %2").arg(printable(path), file.errorString())};
    QByteArray bytes = file.read(maxBytes + 1);
    if (bytes.size() > maxBytes)
        return Problem{Text::tr("names “%1”, which is larger than 4 MiB").arg(printable(path))};
    return bytes;
}

std::optional<Header> parseHeader(const QString &line)
{
    const qsizetype colon = line.indexOf(u':');
    if (colon < 0)
        return std::nullopt;
    Header header{line.first(colon).toUtf8(), line.sliced(colon + 1).toUtf8()};
    if (!isWellFormed(header))
        return std::nullopt;
    header.value = header.value.trimmed();
    return header;
}

} // namespace

Fallible<qint64> parseWholeNumber(const QString &text, qint64 min, qint64 max)
{
    bool isNumber = false;
    const qint64 number = text.toLongLong(&isNumber);
    if (isNumber && number >= min && number <= max)
        return number;
    return Problem{Text::tr("must be a whole number from %1 to %2, not “%3”")
                       .arg(formatCount(min), formatCount(max), excerpt(text, 40))};
}

Fallible<std::chrono::milliseconds> parseSeconds(const QString &text, bool zeroAllowed)
{
    bool isNumber = false;
    const double seconds = text.toDouble(&isNumber);
    if (isNumber && (seconds > 0 || (zeroAllowed && seconds == 0)) && seconds <= double(maxDuration.count()))
        return std::chrono::milliseconds(std::max(std::llround(seconds * 1000), seconds > 0 ? 1LL : 0LL));
    const QString range = zeroAllowed
                              ? Text::tr("must be seconds, such as 2.5, from 0 to %1, not “%2”")
                              : Text::tr("must be seconds, such as 2.5, above 0 and up to %1, not “%2”");
    return Problem{range.arg(formatCount(maxDuration.count()), excerpt(text, 40))};
}

Fallible<QList<Header>> parseHeaders(const QString &text)
{
    if (!text.startsWith(u'@')) {
        if (const auto header = parseHeader(text))
            return QList{*header};
        return Problem{Text::tr("must look like “Name: value”, on one line")};
    }

    const auto bytes = readSmallFile(text.sliced(1));
    if (!bytes)
        return bytes.problem();
    QList<Header> headers;
    QTextStream lines(*bytes);
    for (qsizetype number = 1; !lines.atEnd(); ++number) {
        const QString line = lines.readLine().trimmed();
        if (const auto header = parseHeader(line)) {
            headers.append(*header);
        } else if (!line.isEmpty()) {
            return Problem{Text::tr("must look like “Name: value”, but line %1 of “%2” does not")
                               .arg(formatCount(number), printable(text.sliced(1)))};
        }
    }
    return headers;
}

Fallible<QByteArray> parseUserAgent(const QString &text)
{
    if (isWellFormed({"User-Agent", text.toUtf8()}))
        return text.toUtf8();
    return Problem{Text::tr("must be on one line")};
}

Fallible<QString> parseCredentials(const QString &text)
{
    if (text.contains(u':'))
        return text;
    return Problem{Text::tr("must look like name:password")};
}

Fallible<QList<QSslCertificate>> loadCertificates(const QString &path)
{
    const auto bytes = readSmallFile(path);
    if (!bytes)
        return bytes.problem();
    auto certificates =
        QSslCertificate::fromData(*bytes, bytes->contains("-----BEGIN") ? QSsl::Pem : QSsl::Der);
    if (certificates.isEmpty())
        return Problem{Text::tr("names “%1”, which contains no certificate").arg(printable(path))};
    return certificates;
}

} // namespace batchfetch
