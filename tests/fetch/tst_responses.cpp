#include "checks.h"
#include "fetch/body_file.h"
#include "fetch/inflater.h"
#include "files.h"
#include "stub_server.h"

#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

enum WindowBits { Raw = -MAX_WBITS, Zlib = MAX_WBITS, Gzip = MAX_WBITS + 16 };

QByteArray packed(const QByteArray &data, WindowBits form = Gzip)
{
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, form, 8, Z_DEFAULT_STRATEGY);
    QByteArray out(qsizetype(deflateBound(&stream, data.size())), Qt::Uninitialized);
    stream.next_in = reinterpret_cast<const Bytef *>(data.constData());
    stream.avail_in = uInt(data.size());
    stream.next_out = reinterpret_cast<Bytef *>(out.data());
    stream.avail_out = uInt(out.size());
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return out.chopped(stream.avail_out);
}

QByteArray encoded(const QByteArray &coding, const QByteArray &body, int status = 200)
{
    return response(status, body, "Content-Encoding: " + coding + "\r\n").bytes;
}

QByteArray page()
{
    return QByteArray("some text, ").repeated(20'000);
}

} // namespace

class ResponsesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bodiesAreDecoded_data()
    {
        QTest::addColumn<QByteArray>("reply");
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("gzip") << encoded("GZip", packed(page())) << page();
        QTest::newRow("x-gzip") << encoded("x-gzip", packed(page())) << page();
        QTest::newRow("deflate") << encoded("deflate", packed(page(), Zlib)) << page();
        QTest::newRow("raw deflate") << encoded("deflate", packed(page(), Raw)) << page();
        QTest::newRow("twice") << encoded("deflate, gzip", packed(packed(page(), Zlib))) << page();
        QTest::newRow("two members") << encoded("gzip", packed("one") + packed("two"))
                                     << QByteArray("onetwo");
        QTest::newRow("junk after it") << encoded("gzip", packed("one") + "\r\n\r\n") << QByteArray("one");
        QTest::newRow("empty") << encoded("gzip", {}) << QByteArray();
        QTest::newRow("unknown") << encoded("utf-8", "as is") << QByteArray("as is");
        QTest::newRow("until close") << QByteArray("HTTP/1.0 200 OK\nServer: old\n\nall")
                                     << QByteArray("all");
        QTest::newRow("after 100") << "HTTP/1.1 100 Continue\r\n\r\n" + response(200, "x").bytes
                                   << QByteArray("x");
    }
    void bodiesAreDecoded()
    {
        QFETCH(QByteArray, reply);
        StubServer server;
        const FetchResult result = fetchOne(server.script("/", {raw(reply)}));
        QCOMPARE(ending(result), "response 200");
        QTEST(result.body, "body");
        QCOMPARE(result.bytes, result.body.size());
    }

    void inflatingWorksAByteAtATime()
    {
        const QByteArray input = packed(page()) + packed("end");
        Inflater inflater(true);
        QByteArray output;
        for (const char &byte : input)
            QVERIFY(inflater.feed({&byte, 1}, [&](QByteArrayView data) {
                return !output.append(data).isNull() || data.isEmpty();
            }));
        QVERIFY(inflater.isComplete());
        QCOMPARE(output, page() + "end");
    }

    void aFaultIsNamedAndStaysInItsRow_data()
    {
        QTest::addColumn<QByteArray>("reply");
        QTest::addColumn<QString>("ending");
        const auto row = [](const char *name, const QByteArray &reply, const char *ending) {
            QTest::newRow(name) << reply << ending;
        };
        QByteArray badChecksum = packed(page());
        badChecksum[badChecksum.size() - 6] = char(~badChecksum.at(badChecksum.size() - 6));
        row("short", response(404, "whole").bytes.chopped(1), "incomplete 404");
        row("cut chunks", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n",
            "incomplete 200");
        row("cut gzip", encoded("gzip", packed(page())).chopped(100), "incomplete 200");
        row("cut gzip, whole frame", encoded("gzip", packed(page()).chopped(4)), "incomplete 200");
        row("bad checksum", encoded("gzip", badChecksum), "incomplete 200");
        row("not gzip", encoded("gzip", "plain text"), "incomplete 200");
        row("401 with a bad body", encoded("gzip", "plain text", 401), "response 401");
        row("407", response(407, "x", "Proxy-Authenticate: Basic realm=\"x\"\r\n").bytes, "response 407");
        row("no answer", "", "connection");
        row("not HTTP", "SSH-2.0-Something\r\n", "connection");
        row("101", "HTTP/1.1 101 Switching\r\nUpgrade: x\r\n\r\n", "protocol 101");
        row("999", response(999).bytes, "response 999");
    }
    void aFaultIsNamedAndStaysInItsRow()
    {
        QFETCH(QByteArray, reply);
        StubServer server;
        const auto results =
            fetchAll({server.script("/bad", {raw(reply)}), server.url("/next")}, withConcurrency(1)).results;
        QTEST(ending(results[0]), "ending");
        QCOMPARE(results[0].message.isEmpty(), results[0].outcome == Outcome::Response);
        QCOMPARE(results[1].body, "/next");
    }

    /// With an unbuffered socket, Qt passes about one in ten of these as whole.
    void aCutBodyThatComesAtOnceIsNeverWhole()
    {
        StubServer server;
        const QString url =
            server.script("/", {raw("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n")});
        QCOMPARE(endings(fetchAll(QStringList(100, url), withConcurrency(2)).results),
                 QStringList(100, "incomplete 200"));
    }

    void earlyHintsNeverReachTheNextRow()
    {
        StubServer server;
        const QByteArray hints = "HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n";
        server.script("/hints", {{hints + response(200, "late").bytes}});
        const auto results =
            fetchAll({server.url("/hints"), server.url("/next")}, withConcurrency(1)).results;
        QVERIFY2(ending(results[0]) == "protocol 103" || results[0].body == "late",
                 qPrintable(ending(results[0])));
        QCOMPARE(results[1].body, "/next");
    }

    void droppedHeadersAreReported()
    {
        StubServer server;
        const FetchResult result =
            fetchOne(server.script("/", {raw(redirect(301, "/x", "Bad Name: v\r\n").bytes)}));
        QCOMPARE(ending(result), "protocol 301");
        VERIFY_CONTAINS(result.message, "missing or unreadable");
    }

    void headersAreLowerCaseAndCookiesApart()
    {
        StubServer server;
        const auto url = server.script("/", {response(200, {}, "Set-Cookie: a=1\r\nSet-Cookie: b=2\r\n")});
        QCOMPARE(fetchOne(url).headers,
                 QList<Header>({{"content-length", "0"}, {"set-cookie", "a=1"}, {"set-cookie", "b=2"}}));
    }

    void theCapCountsDecodedBytes()
    {
        StubServer server;
        FetchOptions options;
        options.maxBytes = 1000;
        options.keptBodyBytes = 10;
        const auto results =
            fetchAll({server.script("/bomb", {{encoded("gzip", packed(QByteArray(20'000'000, 'x')))}}),
                      server.script("/exact", {response(200, QByteArray(1000, 'x'))})},
                     options)
                .results;
        QCOMPARE(endings(results), QStringList(2, "response 200"));
        QVERIFY(results[0].truncated);
        QVERIFY(!results[1].truncated);
        QCOMPARE(results[0].bytes, 1000);
        QCOMPARE(results[0].body.size(), 10);
    }

    void nestedCompressionCannotHoldThePool()
    {
        StubServer server;
        FetchOptions options;
        options.maxBytes = 0;
        options.keptBodyBytes = 0;
        const QByteArray bomb = packed(packed(QByteArray(1'000'000, 'x')).repeated(1000));
        QCOMPARE(ending(fetchOne(server.script("/", {{encoded("gzip, gzip", bomb)}}), options)),
                 "incomplete 200");
    }

    void onlyWholeBodiesAreSaved()
    {
        StubServer server;
        const QTemporaryDir folder;
        FetchOptions options;
        options.bodyDirectory = folder.filePath("new/bodies");
        const auto results = fetchAll({server.script("/a/page.html?x", {{encoded("gzip", packed(page()))}}),
                                       server.script("/cut", {raw(response(200, page()).bytes.chopped(1))})},
                                      options)
                                 .results;
        QCOMPARE(QDir(options.bodyDirectory).entryList(QDir::Files | QDir::Hidden),
                 QStringList{"1-page.html"});
        QCOMPARE(readFile(results[0].bodyFile), page());
        QCOMPARE(results[1].bodyFile, "");

        options.bodyDirectory = results[0].bodyFile;
        QCOMPARE(fetchAll({server.url()}, options).refusal->reason, Refusal::Reason::BodyDirectory);
    }

    void fileNamesStayInTheFolder()
    {
        QCOMPARE(bodyFileName(0, u"/..%2F..%2Fescape"), "1-______escape");
        QCOMPARE(bodyFileName(9, u"/a%5Cb%00:c."), "10-a_b__c_");
        QCOMPARE(bodyFileName(1, u"/?q=/x"), "2-index");
        QCOMPARE(bodyFileName(2, QString('/' + QString(500, 'x') + ".pdf")),
                 "3-" + QString(56, 'x') + ".pdf");
    }
};

QTEST_GUILESS_MAIN(ResponsesTest)
#include "tst_responses.moc"
