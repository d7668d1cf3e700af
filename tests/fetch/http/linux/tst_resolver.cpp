#include "system/network.h"
#include "test_case.h"

#include <QNetworkDatagram>
#include <QThread>
#include <QUdpSocket>

#include <arpa/inet.h>
#include <resolv.h>

using namespace batchfetch;
using namespace batchfetch::test;

class ResolverTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aMalformedQueryIsNoMissingName()
    {
        QUdpSocket server;
        QVERIFY(server.bind(QHostAddress::LocalHost));
        char code = 0;
        connect(&server, &QUdpSocket::readyRead, this, [&] {
            while (server.hasPendingDatagrams()) {
                const QNetworkDatagram query = server.receiveDatagram();
                server.writeDatagram(
                    query.makeReply(query.data().replace(2, 2, QByteArray("\x81") + char(0x80 | code))));
            }
        });
        for (const auto &[answer, expected] :
             {std::pair(1, Lookup::Status::Failed), {3, Lookup::Status::NoSuchName}}) {
            code = char(answer);
            Lookup lookup{Lookup::Status::Found};
            const std::unique_ptr<QThread> thread(QThread::create([&, port = server.localPort()] {
                // Each thread has resolver settings of its own.
                res_init();
                _res.nscount = 1;
                _res.nsaddr_list[0] = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
                lookup = askResolver("a.site.test.");
            }));
            thread->start();
            QTRY_VERIFY(thread->isFinished());
            thread->wait();
            QCOMPARE(lookup.status, expected);
        }
    }
};

BATCHFETCH_TEST(ResolverTest)
#include "tst_resolver.moc"
