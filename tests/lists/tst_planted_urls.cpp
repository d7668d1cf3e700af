#include "checks.h"
#include "lists/list_reader.h"

#include <QRandomGenerator>
#include <QRegularExpression>

using namespace batchfetch;

namespace {

/// A template for a list, in which each @ is replaced by a unique URL.
struct ListFormat {
    QString fileName;
    QStringList starts;
    QStringList lines;
    QString end{};
};

QList<ListFormat> formatsToPlantIn()
{
    return {
        {"a.txt",
         {"", "Links\n"},
         {"@", "  \"@\"", "@ @", "@, @;@|@", "@ - home", "# @", "## [Guide](@)", "```", "```@```", "words",
          "", "- [x](@) and <@>.", "see @[the guide], '@' or （@）", R"({"url": "@", "image": "@"})"}},
        {"a.csv",
         {"name,url,note\n", "Pages\nname,Link,note\n", "@,crawled\nname,url,note\n",
          "Crawl of,@,\nname,url,note\n", "x,htps://typo.test,y\nx,@,y\n"},
         {"x,@,y", "x,@,y", "x,@,@", "x,@,see @", "x,\"@\n@\",y", "x,@ @|@,y", "name,url,note", ",,", "x,,y",
          "x,@"},
         "x,@,y"},
        {"a.html",
         {"<!doctype html>\n", "<html><head><link rel=icon href=@></head>\n"},
         {"<a href=@>x</a>", "<img src='@' srcset='@ 2x'>", "<!-- @ -->", "<script>f('@')</script>",
          "<p>See @.</p>", "<a href=#top>@</a>", "<format action=@>", "<p>Or <@>"}},
        {"a.xml",
         {"<rss><channel>\n"},
         {"<link>@</link>", "<guid>@</guid>", "<enclosure url='@'/>",
          "<description>&lt;a href=@&gt; @</description>", "<comments>@</comments>", "<!-- @ -->"},
         "</channel></rss>"},
        {"sitemap.xml",
         {"<urlset>\n"},
         {"<url><loc>@</loc></url>", "<url><loc>@</loc><loc>@</loc></url>", "<url/>", "<loc>@</loc>",
          "<url><loc>@</loc><i:image><i:loc>@</i:loc></i:image><x:link href='@'/></url>"},
         "</urlset>"},
        {"_redirects", {""}, {"@ /b", "@ /b 302!", "@/* /b", "# @", "@ /b 302 Country=de", ""}},
        {".htaccess",
         {""},
         {"Redirect 301 @ /b", "RedirectMatch ^/a @", "# @", "ErrorDocument 404 @", "Options None"}},
    };
}

qsizetype countedAsLeftOut(const QStringList &notices)
{
    static const QRegularExpression leftOut(R"(^(?:Skipped|Not fetched:) (\d+) (?:URL|comment|rule))");
    qsizetype count = 0;
    for (const QString &notice : notices)
        count += leftOut.match(notice).captured(1).toInt();
    return count;
}

} // namespace

class PlantedUrlsTest : public test::TestCase {
    Q_OBJECT

private Q_SLOTS:
    void eachIsARowOrIsCounted()
    {
        const QList<ListFormat> formats = formatsToPlantIn();
        for (int seed = 0; seed < 1400; ++seed) {
            QRandomGenerator random(seed);
            const ListFormat &format = formats[seed % formats.size()];
            QString shape = format.starts[random.bounded(format.starts.size())];
            for (int lines = random.bounded(1, 12); lines > 0; --lines)
                shape += format.lines[random.bounded(format.lines.size())] + '\n';
            shape.append(format.end).replace("\n", QStringList{"\n", "\r\n", "\r"}[random.bounded(3)]);
            QStringList planted;
            QString text;
            for (const QChar c : std::as_const(shape))
                text += c == '@' ? planted.emplaceBack(QString("https://x.test/%1").arg(planted.size()))
                                 : QString(c);

            const auto list = readList(text, {.fileName = format.fileName});
            QVERIFY2(list, qPrintable(text));
            QStringList rows = list->urls().filter("x.test");
            const QString shown = text + "\n--\n" + (rows + list->notices).join('\n');
            QVERIFY2(rows.size() + countedAsLeftOut(list->notices) == planted.size(), qPrintable(shown));
            // The URLs must be unchanged, appear once each, and be in order.
            planted.removeIf([&](const QString &url) { return !rows.contains(url); });
            QVERIFY2(rows == planted, qPrintable(shown));
        }
    }
};

BATCHFETCH_TEST(PlantedUrlsTest)
#include "tst_planted_urls.moc"
