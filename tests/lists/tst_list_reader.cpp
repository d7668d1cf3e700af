#include "checks.h"
#include "compressed.h"
#include "exercise_reader.h"

#include <QRandomGenerator>
#include <QStringEncoder>
#include <QTemporaryFile>

using namespace batchfetch;

class ListReaderTest : public test::TestCase {
    Q_OBJECT

private Q_SLOTS:
    void sitemapsSkipImageLocations()
    {
        const auto list = readList(
            u"\n<?xml version='1.0' encoding='ISO-8859-1'?><!-- a comment -->"
            "<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9' xmlns:image='urn:image'>"
            "<url><image:loc>https://x.test/i.png</image:loc><loc>https://x.test/é?x&amp;y</loc></url>"
            "<url><loc> <![CDATA[https://x.test/b]]> </loc></url>"
            "<url><lastmod>2026</lastmod></url></urlset>");
        QCOMPARE(list->urls(), QStringList({"https://x.test/é?x&y", "https://x.test/b", ""}));
        QCOMPARE(list->rows[2].note, "The sitemap's entry at line 2 has no <loc>.");
        QCOMPARE(list->notices, QStringList{"Skipped 1 URL of an image, a video or a translation."});
        QCOMPARE(readList(u"<URLSET><URL><LOC>a.test</LOC><x:y/></URL><loc>b.test</loc></URLSET>")->urls(),
                 QStringList({"a.test", "b.test"}));
    }

    void anIndexIsNotFollowed()
    {
        const auto list =
            readList(u"<sitemapindex><sitemap><loc>https://x.test/1.xml</loc></sitemap></sitemapindex>");
        QCOMPARE(list->urls(), QStringList{"https://x.test/1.xml"});
        VERIFY_CONTAINS(list->notices.join(' '), "not followed");
    }

    void brokenXmlIsRefused()
    {
        VERIFY_CONTAINS(readList(u"<urlset>\n<url><loc>https://x.test/?a&b</loc>").problem().message,
                        "line 2");
        QVERIFY(!readList(u"<urlset/><urlset/>"));
    }

    void xmlOverTheLimitsIsRefused()
    {
        const auto withEntity = [](int references) {
            return readList(QString("<!DOCTYPE urlset [<!ENTITY e "
                                    "'https://x.test/%1'>]><urlset><url><loc>%2</loc></url></urlset>")
                                .arg(QString(1000, 'x'), QString("&e;").repeated(references)));
        };
        QCOMPARE(withEntity(1)->rows[0].url.size(), 1015);
        VERIFY_CONTAINS(withEntity(20'000).problem().message, "ntity");
        for (const char *root : {"<urlset>", "<rss>"})
            VERIFY_CONTAINS(readList(QString(root + QString("<a>").repeated(300))).problem().message,
                            "nested more than 256");
        VERIFY_CONTAINS(
            readList(u"<!DOCTYPE rss [<!ATTLIST link href CDATA 'x'>]><rss><link/></rss>").problem().message,
            "attributes of its own");
    }

    /// Without the guard, each of these would keep QXmlStreamReader busy for hours.
    void xmlBombsAreRefused()
    {
        QString entities = "<!ENTITY e0 ''>";
        QString attributes;
        for (int i = 1; i <= 30; ++i)
            entities += QString("<!ENTITY e%1 '&e%2;&e%2;&e%2;'>").arg(i).arg(i - 1);
        for (int i = 0; i < 300'000; ++i)
            attributes += QString(" a%1='>'").arg(i);
        for (const QString &declared :
             {entities, QString(entities).replace("&", "&#38;"),
              QString(entities).replace("&", "&#37;").replace("ENTITY", "ENTITY %") + "%e30;"})
            VERIFY_CONTAINS(readList(QString("<!DOCTYPE urlset [" + declared + "]><urlset a='&e30;'/>"))
                                .problem()
                                .message,
                            "declares entities");
        VERIFY_CONTAINS(readList(QString("<urlset" + attributes + "/>")).problem().message, "200 attributes");
        QVERIFY(readList(QString("<rss><a><![CDATA[<!ENTITY % x" + attributes + "]]></a><!--" + attributes +
                                 "--></rss>")));
    }

    void gzipIsUnpackedWithinTheLimit()
    {
        const QByteArray both = test::packed("a.test\n") + test::packed("b.test\n");
        QCOMPARE(decodeList(both)->text, "a.test\nb.test\n");
        QCOMPARE(decodeList(both + QByteArray(9, 0))->text, "a.test\nb.test\n");
        for (const QByteArray &damaged : {both.chopped(10), QByteArray(both + "c.test\n")})
            VERIFY_CONTAINS(decodeList(damaged).problem().message, "damaged or cut short");
        VERIFY_CONTAINS(decodeList(test::packed(QByteArray(1 << 20, ' ')).repeated(513)).problem().message,
                        "512 MiB");
        QCOMPARE(readList(u"https://a.test,x", {.fileName = "a.CSV.gz"})->urls(),
                 QStringList{"https://a.test"});
    }

    void textIsDecodedOnce()
    {
        const QByteArray utf16 =
            QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(u"café");
        QCOMPARE(decodeList(utf16)->text, "café");
        QCOMPARE(decodeList("\xef\xbb\xbfth\xc3\xa9")->text, "thé");
        QCOMPARE(decodeList("\x93th\xe9", "windows-1252")->text, "“thé");
        QVERIFY(!decodeList("th\xc3\xa9")->damaged);
        QVERIFY(decodeList("th\xe9 vert")->damaged);
        QCOMPARE(decodeList("th\xc3")->text, "th\ufffd");
        VERIFY_CONTAINS(decodeList("x", "klingon").problem().message, "not a known encoding");
    }

    void binaryFilesAreRefused()
    {
        for (const char *head : {"\x89PNG\r\n\x1a\n", "%PDF-1.7\n"})
            VERIFY_CONTAINS(decodeList(head).problem().message, "save it as CSV");
    }

    void listsOverTheLimitsAreRefused()
    {
        QTemporaryFile sparse;
        QVERIFY(sparse.open() && sparse.resize(maxListBytes + 1));
        VERIFY_CONTAINS(readListBytes(sparse.fileName()).problem().message, "512 MiB");
        const QString full = QString("a.b\n").repeated(maxListRows);
        QCOMPARE(readList(full)->rows.size(), maxListRows);
        VERIFY_CONTAINS(readList(QString(full + "a.b")).problem().message, "1,000,000 rows");
        const QString wide = "url,x\nhttp://a.test" + QString(",1").repeated(maxListColumns);
        VERIFY_CONTAINS(readList(wide).problem().message, "16,384 columns");
    }

    /// A quadratic algorithm would exceed the test's time limit.
    void repetitiveInputIsRead_data()
    {
        QTest::addColumn<QByteArray>("piece");
        for (const char *piece : {"(", "\"", "\"a,", ",", ":/", "@", "a:b@", "/..", "%", "<", "http://", " ",
                                  ".", "[", "[a", "\\_", "|http://a"})
            QTest::newRow(piece) << QByteArray(piece);
    }
    void repetitiveInputIsRead()
    {
        QFETCH(QByteArray, piece);
        const QByteArray many = piece.repeated(300'000 / piece.size());
        QVERIFY(test::exerciseReader("0see http://a.test/" + many));
        QVERIFY(test::exerciseReader("2<html><a href=" + many + ">http://a" + many));
        QVERIFY(test::exerciseReader("2/a /b\n/c /d\n/e " + many));
        QVERIFY(test::exerciseReader("1url,x\nhttp://a.test/," + many));
    }

    void randomInputIsHandled()
    {
        const QByteArrayList pieces{"http://",  "https://a.test",
                                    "a.test",   "url",
                                    ",",        ";",
                                    "\t",       "\n",
                                    "\r",       "\"",
                                    "'",        " ",
                                    "(",        ")",
                                    "[",        "]",
                                    "<urlset>", "<",
                                    ">",        "{\"url\":",
                                    "}",        "#",
                                    "/",        "\\",
                                    "%",        "@",
                                    ":",        ".",
                                    "?",        "\xff",
                                    "é",        "sep="};
        QRandomGenerator random(1);
        for (int round = 0; round < 5000; ++round) {
            QByteArray bytes(1, char('0' + random.bounded(48)));
            for (int length = random.bounded(30); length > 0; --length)
                bytes += pieces[random.bounded(pieces.size())];
            QVERIFY2(test::exerciseReader(bytes), bytes.toPercentEncoding().constData());
        }
    }
};

BATCHFETCH_TEST(ListReaderTest)
#include "tst_list_reader.moc"
