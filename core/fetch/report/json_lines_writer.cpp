#include "fetch/report/json_lines_writer.h"

#include <array>

namespace batchfetch {
namespace {

/// JSON allows the higher ones, but some readers of JSON Lines end a line at them, and terminals obey them.
bool needsEscape(QChar c)
{
    return c < u' ' || (c >= u'\x7f' && c <= u'\x9f') || c == QChar::LineSeparator ||
           c == QChar::ParagraphSeparator;
}

/// Written directly because QJsonObject would sort the columns by name.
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

bool JsonLinesWriter::add(const Row &row)
{
    JsonText text;
    text.json.reserve(1024);
    text.enclose(u"{}", columns(), [&](const Column &column) {
        text.key(column.name);
        std::visit(text, column.value(row));
    });
    return write(text.json.append(u'\n'));
}

} // namespace batchfetch
