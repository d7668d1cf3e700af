#include "checks.h"
#include "exercise_reader.h"

#include <QRandomGenerator>
#include <QStringEncoder>
#include <QTemporaryFile>

using namespace batchfetch;

class ListReaderTest : public test::TestCase {
    Q_OBJECT

private Q_SLOTS:
    void sitemapsGiveTheirOwnLocations()
    {
        const auto list = readList(
            u"\n<?xml version='1.0' encoding='ISO-8859-1'?><!-- a comment -->"
            "<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9' xmlns:image='urn:image'>"
            "<url><image:loc>https://x.test/i.png</image:loc><loc>https://x.test/é?x&amp;y</loc></url>"
            "<url><loc> <![CDATA[https://x.test/b]]> </loc></url>"
            "<url><lastmod>2026</lastmod></url></urlset>");
        QCOMPARE(list->urls(), QStringList({"https://x.test/é?x&y", "https://x.test/b", ""}));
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
        for (const char *head :
             {"PK\x03\x04", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "\x1f\x8b\x08", "%PDF-1.7\n"})
            VERIFY_CONTAINS(decodeList(head).problem().message, "save it as CSV");
    }

    void limitsAreRefused()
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

    /// Anything quadratic would run into the test's time limit.
    void repetitiveInputIsRead_data()
    {
        QTest::addColumn<QByteArray>("piece");
        for (const char *piece :
             {"(", "\"", "\"a,", ",", ":/", "@", "a:b@", "/..", "%", "<", "http://", " ", "."})
            QTest::newRow(piece) << QByteArray(piece);
    }
    void repetitiveInputIsRead()
    {
        QFETCH(QByteArray, piece);
        QVERIFY(test::exerciseReader("0see http://a.test/" + piece.repeated(300'000)));
        QVERIFY(test::exerciseReader("1url,x\nhttp://a.test/," + piece.repeated(300'000)));
    }

    void noInputBreaksIt()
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
            QByteArray bytes(1, char('0' + random.bounded(8)));
            for (int length = random.bounded(30); length > 0; --length)
                bytes += pieces[random.bounded(pieces.size())];
            QVERIFY2(test::exerciseReader(bytes), bytes.toPercentEncoding().constData());
        }
    }
};

BATCHFETCH_TEST(ListReaderTest)
#include "tst_list_reader.moc"
