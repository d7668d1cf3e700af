#include "checks.h"
#include "files.h"
#include "runs/settings/shell_command.h"
#include "stub_server.h"
#include "this_system.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

QString textFor(Shell shell, ShellCommand::Request request)
{
    request.shell = shell;
    request.program = "batchfetch-cli";
    return ShellCommand::of(request)->text;
}

/// Runs the command in a shell with `flags` added, and returns its output.
QString outputInShell(const ShellCommand::Request &request, const QString &flags, const QString &before = {})
{
    QProcess shell;
    shell.setProcessChannelMode(QProcess::MergedChannels);
    const QString text = textFor(Shell::Posix, request).mid(QString("batchfetch-cli").size());
    shell.start("sh", {"-c", before + "\"$0\" -q " + flags + text, BATCHFETCH_CLI});
    shell.waitForFinished();
    return QString::fromUtf8(shell.readAll()).remove('\r');
}

} // namespace

class ShellCommandTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aFileIsNamedWithItsChoices()
    {
        Settings settings = defaultSettings();
        settings.insert({{"expect-text", {"it's $5"}}, {"expect-permanent", {""}}, {"timeout", {"5"}}});
        const ListOptions choices{
            .urlColumns = {"Old URL"}, .expectUrlColumn = "1", .baseUrl = "https://x.test", .sheet = "Map"};
        QCOMPARE(
            textFor(Shell::Posix,
                    {{"Old URL\t1\n/a\t/b", choices}, {{"/my maps/a.xlsx"}}, settings, "/n.batchfetch"}),
            "batchfetch-cli '/my maps/a.xlsx' --sheet Map --url-column 'Old URL' --expect-url-column 2 "
            "--base-url "
            R"(https://x.test --timeout 5 --expect-permanent --expect-text 'it'\''s $5' --save /n.batchfetch)");
        QCOMPARE(textFor(Shell::Posix, {{"https://x.test/", {.readsSitemaps = true}}}),
                 "batchfetch-cli --sitemap https://x.test/ --quick");
    }

    void aPastedListIsInTheCommand()
    {
        SKIP_ON_WINDOWS("It runs the command in sh.");
        const QString shown = "--dry-run --columns request_url,columns";
        QCOMPARE(
            outputInShell({{"url;note\nhttp://x.test/a;$(false) `x` \\n\nhttp://x.test/b;END_OF_LIST", {}}},
                          shown),
            "request_url,note\nhttp://x.test/a,$(false) `x` \\n\nhttp://x.test/b,END_OF_LIST\n");
        QCOMPARE(outputInShell({{"http://x.test/?a=1&b='2'", {}}}, "--dry-run --columns url"),
                 "url\nhttp://x.test/?a=1&b='2'\n");
        QCOMPARE(outputInShell({{"http://x.test/a,b", {.forceTable = true}}}, shown),
                 "request_url,column_2\nhttp://x.test/a,b\n");
    }

    void aLongListNeedsAFile()
    {
        ShellCommand::Request request{
            {QString("http://x.test/\n").repeated(10'000), {}}, {}, {}, "/n.batchfetch"};
        VERIFY_CONTAINS(ShellCommand::of(request).problem().message, "too long");
        request.isAsLastRun = true;
        QCOMPARE(textFor(Shell::Posix, request), "batchfetch-cli --again /n.batchfetch --quick");
    }

    void powerShellGetsItsOwnQuoting()
    {
        const auto line = [](const QStringList &arguments, const QString &input = {}) {
            ShellLine command(Shell::PowerShell, "b");
            command.add(arguments);
            command.setStandardInput(input);
            return command.text();
        };
        QCOMPARE(line({"--save", "C:\\a\\b.x", "5", "it's $5", "l’a", "a,b", "@h", "-a.b", "1kb", "--%"}),
                 "b --save C:\\a\\b.x 5 'it''s $5' 'l’’a' 'a,b' '@h' '-a.b' '1kb' '--%'");
        QCOMPARE(
            line({"a[b=\"c\"]", "", "my dir\\"}),
            "& { $PSNativeCommandArgumentPassing = 'Legacy'; b 'a[b=\\\"c\\\"]' '\"\"' '\"my dir\\\\\"' }");
        QCOMPARE(line({}, "a\n'@; rm x"), "'a\n''@; rm x' | b");
        QCOMPARE(line({}, "ü"), "$OutputEncoding = [Text.UTF8Encoding]::new(); 'ü' | b");
        QCOMPARE(ShellLine(Shell::PowerShell, "C:\\My Tools\\b.exe").text(), "& 'C:\\My Tools\\b.exe'");

        const QString secret =
            textFor(Shell::PowerShell, {{"http://x.test/", {}}, {}, {{"header", {"Key: hush"}}}});
        VERIFY_CONTAINS(secret,
                        "if (!$env:BATCHFETCH_KEY) { throw 'Set BATCHFETCH_KEY first.' }; batchfetch-cli");
        VERIFY_CONTAINS(secret, "--header ('Key: ' + $env:BATCHFETCH_KEY -replace");
    }

    void secretsAreReplacedByVariables()
    {
        SKIP_ON_WINDOWS("It runs the command in sh.");
        StubServer server;
        ShellCommand::Request request{
            {server.url(), {}}, {}, {{"user", {"me:hush"}}, {"header", {"X-Key: hush"}}}};
        VERIFY_CONTAINS(outputInShell(request, {}), "BATCHFETCH_USER");
        QCOMPARE(server.requests().size(), 0);
        QCOMPARE(outputInShell(request, "--columns verdict", "BATCHFETCH_USER=a:b; BATCHFETCH_X_KEY='c d'; "),
                 "verdict\nok\n");
        QCOMPARE(server.requests().first().headers.value("x-key"), "c d");

        request.list = {"/a\nhttp://me:hush@x.test/", {.baseUrl = "http://me:hush@x.test"}};
        request.settings.insert("proxy", {"http://me:hush@proxy.test"});
        const ShellCommand command = *ShellCommand::of(request);
        QVERIFY2(!command.text.contains("hush") && command.lacksPasswords, qPrintable(command.text));
        QCOMPARE(command.variables.size(), 4);

        const QStringList entries(
            11, "{'request':{'url':'http://x.test/','headers':[{'name':'Cookie','value':'hush'}]}}");
        const QString har = QString("{'log':{'entries':[" + entries.join(',') + "]}}").replace('\'', '"');
        const QString ofHar = ShellCommand::of({{har, {}}})->text;
        QVERIFY2(ofHar.count("http://x.test/") == 11 && !ofHar.contains("hush"), qPrintable(ofHar));
    }
};

BATCHFETCH_TEST(ShellCommandTest)
#include "tst_shell_command.moc"
