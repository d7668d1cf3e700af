#include "fetch/http/body_file.h"

#include "base/http.h"
#include "base/text.h"
#include "base/writing.h"

#include <QDir>
#include <QTemporaryFile>
#include <QUrl>

namespace batchfetch {
namespace {

/// Reads a Content-Disposition header by RFC 6266, and drops any folders from the name.
QString offeredFileName(const QByteArray &disposition)
{
    // Some servers leave out the word "attachment".
    const QString header = QLatin1String("; ") + QString::fromUtf8(disposition);
    qsizetype position = 0;
    const auto parameters = readHeaderParameters(header, position);
    const QStringList extended = parameters.value(QStringLiteral("filename*")).split(u'\'');
    const QByteArray bytes = QByteArray::fromPercentEncoding(
        (extended.size() > 2 ? extended.mid(2).join(u'\'') : parameters.value(QStringLiteral("filename")))
            .toUtf8());
    QString name =
        extended.first().toLower() == u"iso-8859-1" ? QString::fromLatin1(bytes) : QString::fromUtf8(bytes);
    return name.replace(u'\\', u'/').section(u'/', -1).trimmed();
}

} // namespace

void BodyFile::open()
{
    // NewOnly ensures that we never write through a symbolic link that was left under this name.
    m_partial.remove();
    if (!m_partial.open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered))
        fail(whyFailed(m_partial));
}

void BodyFile::discard()
{
    if (m_partial.isOpen())
        m_partial.remove();
}

void BodyFile::write(QByteArrayView data)
{
    if (m_partial.isOpen() && !writeAll(m_partial, data))
        fail(whyWritingFailed(m_partial));
}

void BodyFile::commit()
{
    if (m_error)
        return;
    QFile::remove(m_path);
    if (!m_partial.rename(m_path))
        fail(whyFailed(m_partial));
}

Fallible<QString> BodyFile::result() const
{
    if (m_error)
        return Problem{*m_error};
    return m_path;
}

void BodyFile::fail(const QString &reason)
{
    m_error = reason;
    m_partial.remove();
}

QString bodyFileName(qsizetype index, QStringView pathAndQuery, const QByteArray &disposition)
{
    const QStringView path = pathAndQuery.left(pathAndQuery.indexOf(u'?'));
    QString name = offeredFileName(disposition);
    if (name.isEmpty())
        name = QUrl::fromPercentEncoding(
            path.toString().section(u'/', -1, -1, QString::SectionSkipEmpty).toUtf8());
    // The end is kept because it has the extension. Sixty characters of any script fit in 255 bytes.
    name = name.right(60);
    for (QChar &c : name) {
        if (!c.isLetterOrNumber() && c != u'.' && c != u'-')
            c = u'_';
    }
    name.replace(QLatin1String(".."), QLatin1String("__"));
    if (name.endsWith(u'.'))
        name.back() = u'_';
    return QString::number(index + 1) + u'-' + (name.isEmpty() ? QStringLiteral("index") : name);
}

std::optional<Problem> prepareBodyDirectory(const QString &directory)
{
    QDir().mkpath(directory);
    QTemporaryFile probe(QDir(directory).filePath(QStringLiteral(".batchfetch-XXXXXX")));
    if (probe.open())
        return std::nullopt;
    return Problem{Text::tr("Cannot save files in “%1”: %2.").arg(printable(directory), whyFailed(probe))};
}

} // namespace batchfetch
