#include "export/writer.h"

#include "base/url/web_url.h"

#include <QXmlStreamWriter>

namespace batchfetch {
namespace {

/// Replaces the characters that XML cannot contain, even as references.
QString sanitisedForXml(QStringView text)
{
    QString fit = printable(QString::fromUtf8(text.toUtf8()));
    return fit.replace(QChar(0xfffe), QChar::ReplacementCharacter)
        .replace(QChar(0xffff), QChar::ReplacementCharacter);
}

/// Writes a JUnit test suite with a case for each row. The counts come first, so finish() writes it all.
class JUnitWriter : public Writer {
public:
    /// The columns, if there are any, become each case's <system-out>.
    using Writer::Writer;

    bool add(const Row &row) override;
    bool finish() override;

private:
    QString uniqueName(const QString &name);

    QHash<QString, int> m_usesOfName;
    QString m_cases;
    QXmlStreamWriter m_xml{&m_cases};
    qsizetype m_tests = 0;
    qsizetype m_failures = 0;
    qsizetype m_skipped = 0;
};

/// Build servers merge or drop tests with the same name.
QString JUnitWriter::uniqueName(const QString &name)
{
    QString unique = name;
    while (m_usesOfName.contains(unique))
        unique = QStringLiteral("%1 (%2)").arg(name, QString::number(++m_usesOfName[name]));
    m_usesOfName.insert(unique, 1);
    return unique;
}

bool JUnitWriter::add(const Row &row)
{
    const auto attribute = [&](const char *name, QStringView value) {
        m_xml.writeAttribute(QLatin1String(name), sanitisedForXml(value));
    };
    const RowRecord &record = *row.record;
    const Verdict verdict = record.judgement.verdict;
    const QString host = hostOf(record.facts.url);
    ++m_tests;
    m_xml.writeStartElement(QStringLiteral("testcase"));
    attribute("name", uniqueName(sanitisedForXml(row.url.isEmpty() ? Text::tr("Row %1").arg(row.index + 1)
                                                                   : row.url)));
    attribute("classname", host.isEmpty() ? QStringLiteral("batchfetch") : host);
    attribute("time", QString::number(double(record.facts.duration.count()) / 1000, 'f', 3));
    if (!passed(verdict)) {
        QString message = record.judgement.message;
        appendSentence(message, row.note);
        ++(failed(verdict) ? m_failures : m_skipped);
        m_xml.writeStartElement(QLatin1String(failed(verdict) ? "failure" : "skipped"));
        attribute("message", message);
        if (failed(verdict))
            attribute("type", record.causeCode());
        // Some build servers show only the text.
        m_xml.writeCharacters(sanitisedForXml(QString(verdictName(verdict) + QLatin1String(": ") + message)));
        m_xml.writeEndElement();
    }
    QStringList lines;
    for (const Column &column : columns())
        lines.append(sanitisedForXml(QString(column.name + QLatin1String(": ") + toText(column.value(row)))));
    if (!lines.isEmpty())
        m_xml.writeTextElement(QStringLiteral("system-out"), lines.join(u'\n'));
    m_xml.writeEndElement();
    m_xml.writeCharacters(QStringLiteral("\n"));
    return true;
}

bool JUnitWriter::finish()
{
    const QString start =
        QStringLiteral("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                       R"(<testsuite name="BatchFetch" tests="%1" failures="%2" errors="0" skipped="%3">)"
                       "\n")
            .arg(m_tests)
            .arg(m_failures)
            .arg(m_skipped);
    return write(start) && write(m_cases) && write(u"</testsuite>\n") && Writer::finish();
}

} // namespace

std::unique_ptr<Writer> makeJUnitWriter(const WriterSetup &setup)
{
    return std::make_unique<JUnitWriter>(
        WriterSetup{setup.device, setup.options.columns.isEmpty() ? QList<Column>() : setup.columns,
                    setup.layout, setup.options});
}

} // namespace batchfetch
