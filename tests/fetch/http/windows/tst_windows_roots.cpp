#include "certificates.h"
#include "checks.h"
#include "stub_server.h"

#include <QScopeGuard>
#include <QSslSocket>
#include <qt_windows.h>

#include <wincrypt.h>

using namespace batchfetch;
using namespace batchfetch::test;

class WindowsRootsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    /// Roots that are added once Qt has read the store play those that Windows downloads on demand.
    void everyRootThatWindowsLearnsOfIsTrusted()
    {
        if (!GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version"))
            QSKIP("It adds roots to the user's store, so it runs only under Wine.");
        QVERIFY(QSslSocket::supportsSsl());
        Certificates certificates;
        const HCERTSTORE store = CertOpenSystemStoreW(0, L"Root");
        QList<const CERT_CONTEXT *> added;
        const auto cleanUp = qScopeGuard([&] {
            for (const CERT_CONTEXT *root : std::as_const(added))
                CertDeleteCertificateFromStore(root);
            CertCloseStore(store, 0);
        });
        for (const QString root : {"first", "second"}) {
            // With an elliptic curve key, the chain is refused now and then under Wine 8.
            certificates.make(root, {.usesRsa = true});
            const QByteArray bytes = certificates.certificate(root).first().toDer();
            QVERIFY(CertAddEncodedCertificateToStore(
                store, X509_ASN_ENCODING, reinterpret_cast<const BYTE *>(bytes.data()), DWORD(bytes.size()),
                CERT_STORE_ADD_ALWAYS, &added.emplaceBack()));
        }
        QVERIFY(CertControlStore(store, 0, CERT_STORE_CTRL_COMMIT, nullptr));
        for (const QString root : {"first", "second"}) {
            const StubServer server(1, certificates.make(root + "-server", {.issuer = root}));
            QCOMPARE(blame(fetchOne(server.url())), "ok");
        }
    }
};

BATCHFETCH_TEST(WindowsRootsTest)
#include "tst_windows_roots.moc"
