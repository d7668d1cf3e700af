#include "fetch/report/cells.h"

#include "base/formula_guard.h"
#include "base/text.h"

#include <array>

namespace batchfetch {
namespace {

struct AsText {
    QString operator()(std::monostate /*empty*/) const { return {}; }
    QString operator()(qint64 number) const { return QString::number(number); }
    QString operator()(bool flag) const { return flag ? QStringLiteral("true") : QStringLiteral("false"); }
    QString operator()(const QString &text) const { return text; }
    QString operator()(const QList<Redirect> &redirects) const
    {
        QStringList hops;
        for (const Redirect &redirect : redirects)
            hops.append(QString::number(redirect.status) + u' ' + redirect.url);
        return hops.join(u" > ");
    }
    QString operator()(const QList<Header> &headers) const
    {
        QStringList lines;
        for (const Header &header : headers)
            lines.append(printable(QString::fromUtf8(header.name + ": " + header.value)));
        return lines.join(u'\n');
    }
    // CSV and other flat formats get each of the user's cells as a separate value instead.
    QString operator()(const NamedCells & /*cells*/) const { return {}; }
};

/// JSON requires escapes only below U+0020. The others end a line for some readers, or control a terminal.
bool needsEscape(QChar c)
{
    return c < u' ' || (c >= u'\x7f' && c <= u'\x9f') || c == QChar::LineSeparator ||
           c == QChar::ParagraphSeparator;
}

/// Writes JSON by hand, because QJsonObject would sort the columns by name.
class JsonText {
public:
    QString json;

    void string(QStringView text)
    {
        json += u'"';
        const QChar *plain = text.begin();
        for (const QChar &c : text) {
            if (c != u'"' && c != u'\\' && !needsEscape(c))
                continue;
            json.append(QStringView(plain, &c)).append(u'\\');
            json +=
                needsEscape(c) ? u'u' + QString::number(c.unicode(), 16).rightJustified(4, u'0') : QString(c);
            plain = &c + 1;
        }
        json.append(QStringView(plain, text.end())).append(u'"');
    }

    template <typename Items, typename WriteItem>
    void enclose(QStringView brackets, const Items &items, WriteItem writeItem)
    {
        json += brackets.front();
        for (const auto &item : items) {
            if (&item != &items.front())
                json += u',';
            writeItem(item);
        }
        json += brackets.back();
    }

    void key(QStringView name)
    {
        string(name);
        json += u':';
    }

    void operator()(std::monostate /*empty*/) { json += QLatin1String("null"); }
    void operator()(qint64 number) { json += QString::number(number); }
    void operator()(bool flag) { json += toText(flag); }
    void operator()(QStringView text) { text.isEmpty() ? (*this)(std::monostate()) : string(text); }
    void operator()(const QList<Redirect> &redirects)
    {
        enclose(u"[]", redirects, [this](const Redirect &redirect) {
            json += QLatin1String("{\"url\":");
            string(redirect.url);
            json += QLatin1String(",\"status\":") + QString::number(redirect.status) + u'}';
        });
    }
    void operator()(const QList<Header> &headers)
    {
        enclose(u"[]", headers, [this](const Header &header) {
            enclose(u"[]", std::array{header.name, header.value},
                    [this](const QByteArray &part) { string(QString::fromUtf8(part)); });
        });
    }
    void operator()(const NamedCells &cells)
    {
        enclose(u"{}", cells, [this](const auto &cell) {
            key(cell.first);
            (*this)(cell.second);
        });
    }
};

} // namespace

QString toText(const Value &value)
{
    return std::visit(AsText(), value);
}

void appendCell(QString &record, QStringView cell, QChar separator)
{
    if (cell.isEmpty())
        return;
    QString guarded;
    if (separator == u',' && cell.contains(u';'))
        cell = guarded = guardAfterSemicolons(cell);
    if (isFormula(cell))
        appendQuoted(record, QString(u'\'' + cell.toString()), separator);
    else
        appendQuoted(record, cell, separator);
}

QString csvRecord(const QList<Value> &values, QChar separator)
{
    QString record;
    record.reserve(512);
    for (const Value &value : values) {
        if (&value != &values.first())
            record += separator;
        appendCell(record, toText(value), separator);
    }
    // A single empty cell would be a blank line, which readers skip.
    if (record.isEmpty())
        record += QLatin1String("\"\"");
    record += QLatin1String("\r\n");
    return record;
}

QString jsonRecord(const QStringList &names, const QList<Value> &values)
{
    JsonText text;
    text.json.reserve(1024);
    const Value *value = values.constData();
    text.enclose(u"{}", names, [&](const QString &name) {
        text.key(name);
        std::visit(text, *value++);
    });
    return std::move(text.json.append(u'\n'));
}

} // namespace batchfetch
