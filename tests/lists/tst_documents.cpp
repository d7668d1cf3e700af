#include "checks.h"
#include "documents.h"
#include "lists/formats/document/clipboard.h"
#include "lists/office/document.h"
#include "lists/parsed_list.h"
#include "lists/update/text_update.h"
#include "read_sample.h"

using namespace batchfetch;
using namespace batchfetch::test;

class DocumentsTest : public TestCase {
    Q_OBJECT

    static Fallible<UrlList> readOffice(Parts parts)
    {
        for (QByteArray &content : parts)
            content.replace("@", "https://x.test");
        return readOfficeDocument(zipOf(parts), {}).value_or(Problem{"not a document"});
    }

    static QByteArray run(const QByteArray &text) { return "<w:r><w:t>" + text + "</w:t></w:r>"; }

private Q_SLOTS:
    void textFilesGiveOnlyTheirLinks_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("rows");
        QTest::addColumn<QString>("notices");
        const auto row = [](const char *tag, const char *name, const QString &text, const QStringList &rows,
                            const char *notices = "") {
            QTest::newRow(tag) << name << text << rows << notices;
        };
        row("prose", "a.md", "config.yaml holds the settings.\n@/a\n@/b\nexample.com/c\n(www.x.test/d).",
            {"2 @/a", "3 @/b", "5 www.x.test/d"});
        row("words about URLs", "a.md", "Start it with https:// or use @/{id}.", {},
            "Skipped 2 URLs that are not links, as in comments, scripts or ids.");
        row("flat OpenDocument", "a.fodt",
            "<office:document "
            "office:mimetype='application/vnd.oasis.opendocument.text'><text:p>@/sp<text:span>lit</"
            "text:span></text:p></office:document>",
            {"0 @/split"});
        row("DocBook", "", "<?xml version='1.0'?><article><link xl:href='@/a b'/></article>", {"1 @/a b"});
        row("links", "a.md",
            "# [T](@/a?b&amp;c)\n[![i](@/i)](<@/b c> \"t\") <@/d>\n\n[@/e](@/e) [m](mailto:m) [r](r.md)",
            {"1 @/a?b&c", "2 @/b c", "2 @/i", "2 @/d", "4 @/e"},
            "Skipped 1 relative link, which needs a base URL. Skipped 1 link that is not http or https.");
        row("references", "a.md", "[a][r] and [r]\n\n[r]: @/r\n[unused]: @/u", {"3 @/r", "3 @/r"},
            "Skipped 1 URL that is not a link, as in a comment, a script or an id.");
        row("tables", "a.md", "|a|b|\n|-|-|\n|@/a|x|\n\na|b\n---|---\n@/b|@/c", {"3 @/a", "7 @/b", "7 @/c"});
        row("emphasis", "a.md", "_@/a_ **@/b** @:8443/__init__.py, @/x\\_y and @/Foo_(bar).",
            {"1 @/a", "1 @/b", "1 @:8443/__init__.py", "1 @/x_y", "1 @/Foo_(bar)"});
        row("code", "a.md", "```sh\ncurl @/$ID\n```\n\n    get @/b\n\nUse `@/c` or @/d", {"7 @/d"},
            "Skipped 3 URLs in code.");
        row("HTML", "a.md", "<p align=center>\n<img src=\"@/a\">\n</p>\n\nSee <a href=\"@/b\">@/b</a>.",
            {"2 @/a", "5 @/b"});
        row("anchors and code in HTML", "a.md",
            "<a name=x></a><a id=y>See @/a <code>@/no</code>\n\n<pre>\nget @/no\n</pre>", {"1 @/a"},
            "Skipped 2 URLs in code.");
        row("reStructuredText", "a.rst",
            "setup.py builds it.\n`Guide <@/a>`_\n\nRun::\n\n  git clone @/no\n\n.. note::\n\n   See "
            "@/b.\n.. code-block:: sh\n\n  @/no",
            {"2 @/a", "10 @/b"}, "Skipped 2 URLs in code.");
        row("AsciiDoc", "a.adoc",
            "Name\n----\n@/a[Guide]\n\n----\ncurl @/no\n----\npom.xml has link:@/b[it].", {"3 @/a", "8 @/b"},
            "Skipped 1 URL in code.");
        row("XML", "",
            "<?xml version='1.0'?>\n<!DOCTYPE a SYSTEM '@/no'>\n<a xmlns='@/no' x:schemaLocation='@/no'><!-- "
            "@/no -->\n"
            "<b u='@/a.'>\n @/b?x&amp;y </b><c>See <![CDATA[@/c]]>, please.</c></a>",
            {"4 @/a.", "5 @/b?x&y", "5 @/c"},
            "Skipped 1 URL that is not a link, as in a comment, a script or an id.");
        row("not XML", "", "<note> @/a", {"1 @/a"});
    }

    void textFilesGiveOnlyTheirLinks()
    {
        const QFETCH(QString, name);
        const QFETCH(QString, text);
        const QFETCH(QStringList, rows);
        const QFETCH(QString, notices);
        for (const char *lineEnd : {"\n", "\r\n", "\r"}) {
            const auto list = readSample(QString(text).replace('\n', lineEnd), {.fileName = name});
            QCOMPARE(rowsOf(list), rows);
            QCOMPARE(noticesIn(list), notices);
        }
    }

    void brokenXmlAndRichTextAreRefused()
    {
        VERIFY_CONTAINS(rowsOf(readSample("<a><b>@/a</a>", {.fileName = "a.xml"})).first(),
                        "is broken at line 1");
        VERIFY_CONTAINS(decodeList(R"({\rtf1 https://x.test/\par})").problem().message, "Save it as .docx");
    }

    void markdownIsUpdatedWhereItsTargetsStand()
    {
        const QString text = "<p>Hi</p>\n\n[a][r] [b](http://b.test/) [r]\n\n[r]: http://a.test/\n";
        const TextUpdate update =
            updateText(text, parseEditedList(text, {.fileName = "a.md"}),
                       {{"http://a.test/", "https://a.test/"}, {"http://b.test/", "https://b.test/"}});
        QCOMPARE(update.text, QString(text).replace("http:", "https:"));
        QCOMPARE(update.replaced.count(true), 3);
    }

    void wordGivesLinksInReadingOrder()
    {
        const auto mark = [](const QByteArray &type) {
            return "<w:r><w:fldChar w:fldCharType='" + type + "'/></w:r>";
        };
        Parts parts = wordParts("<w:p><w:hyperlink r:id='1' w:anchor='top'>" + run("@/a") +
                                    "</w:hyperlink></w:p><w:tbl><w:tc><w:p>" + run("See @/sp") +
                                    "<w:del><w:r><w:t>x</w:t></w:r></w:del>" + run("lit.") + "</w:p><w:p>" +
                                    run("config.yaml") + "</w:p></w:tc></w:tbl><w:p>" + mark("begin") +
                                    "<w:r><w:instrText> HYPERLINK \\o \"tip\" "
                                    "\"@/fi</w:instrText><w:instrText>eld\" \\l \"b\" \\h"
                                    "</w:instrText></w:r>" +
                                    mark("separate") + run("@/shown") + mark("end") + run(" @/after") +
                                    R"-(</w:p><w:p><w:fldSimple w:instr='HYPERLINK \l "inside"'>)-" +
                                    run("x") + "</w:fldSimple><mc:Choice><w:p>" + run("@/box") +
                                    "</w:p></mc:Choice><mc:Fallback><w:p>" + run("@/box") +
                                    "</w:p></mc:Fallback></w:p>",
                                relation("1", "hyperlink", "@/a") + relation("2", "header", "header1.xml") +
                                    relation("3", "footnotes", "footnotes.xml"));
        parts["word/header1.xml"] = "<w:hdr><w:p>" + run("@/header") + "</w:p></w:hdr>";
        parts["word/footnotes.xml"] = "<w:footnotes><w:p><w:hyperlink r:id='1'/></w:p></w:footnotes>";
        parts["word/_rels/footnotes.xml.rels"] = relations(relation("1", "hyperlink", "@/note"));
        const auto list = readOffice(parts);
        QCOMPARE(rowsOf(list), QStringList({"0 @/a#top", "0 @/split", "0 @/field#b", "0 @/after", "0 @/box",
                                            "0 @/note", "0 @/header"}));
        VERIFY_CONTAINS(noticesIn(list), "Skipped 1 URL that is not a link");

        parts["word/header1.xml"].chop(3);
        VERIFY_CONTAINS(rowsOf(readOffice(parts)).first(), "damaged");
    }

    void slidesAreNumberedAsTheyAreShown()
    {
        const QByteArray linked = "<a:r><a:rPr><a:hlinkClick r:id='1'/></a:rPr><a:t>half</a:t></a:r>";
        const Parts parts{
            {"_rels/.rels", relations(relation("p", "officeDocument", "ppt/presentation.xml"))},
            {"ppt/presentation.xml", "<p:p><p:sldId id='9' r:id='2'/><p:sldId id='2' r:id='1'/></p:p>"},
            {"ppt/_rels/presentation.xml.rels",
             relations(relation("1", "slide", "1.xml") + relation("2", "slide", "2.xml"))},
            {"ppt/1.xml", "<p:sld><a:p><a:r><a:t>@/last</a:t></a:r></a:p></p:sld>"},
            {"ppt/2.xml", "<p:sld><a:p>" + linked + linked + "<a:r><a:t> @/text</a:t></a:r></a:p></p:sld>"},
            {"ppt/_rels/2.xml.rels",
             relations(relation("1", "hyperlink", "@/a") + relation("2", "notesSlide", "n.xml"))},
            {"ppt/n.xml", "<p:notes><a:p><a:t>@/note</a:t></a:p></p:notes>"}};
        QCOMPARE(rowsOf(readOffice(parts)), QStringList({"1 @/a", "1 @/text", "1 @/note", "2 @/last"}));
    }

    void openDocumentGivesLinksUnlessItIsLocked()
    {
        Parts parts = openDocumentParts(
            "<text:tracked-changes><text:p>@/deleted</text:p></text:tracked-changes>"
            "<text:p><text:a xlink:href='@/a'>@/a</text:a> @/sp<text:span>lit</text:span><text:note>"
            "<text:note-citation>1</text:note-citation><text:p>@/note</text:p></text:note></text:p>"
            "<text:h>@/b<text:tab/>more</text:h>");
        parts["styles.xml"] = "<s><style:header><text:p>@/header</text:p></style:header></s>";
        QCOMPARE(rowsOf(readOffice(parts)),
                 QStringList({"0 @/a", "0 @/split", "0 @/note", "0 @/b", "0 @/header"}));
        parts["META-INF/manifest.xml"] = "<m><manifest:encryption-data/></m>";
        VERIFY_CONTAINS(rowsOf(readOffice(parts)).first(), "locked with a password");
        parts["mimetype"] = "application/vnd.oasis.opendocument.spreadsheet";
        QCOMPARE(rowsOf(readOffice(parts)), QStringList{"not a document"});
    }

    void aPdfGivesItsLinksByPage()
    {
        const QByteArray wrapped = pdfLink("https://x.test/a");
        const QByteArray file = pdfOf({wrapped + wrapped + "<</Subtype/Link/Dest[3 0 R]>> 7", "",
                                       pdfLink("mailto:me") + wrapped + pdfLink("www.x.test")});
        const auto list = *readPdf(file, {});
        QCOMPARE(rowsOf(list), QStringList({"1 @/a", "3 @/a", "3 www.x.test"}));
        QCOMPARE(noticesIn(list), "Only clickable links are read. URLs that are just printed are not. "
                                  "Skipped 1 link that is not http or https.");
        for (const qsizetype cut : {qsizetype{9}, file.size() / 2, file.indexOf("startxref")})
            VERIFY_CONTAINS(rowsOf(*readPdf(file.first(cut), {})).first(), "damaged or cut short");
        const QByteArray key = "(" + QByteArray(32, 'k') + ")";
        const QByteArray lock =
            "/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O" + key + "/U" + key + ">>";
        VERIFY_CONTAINS(rowsOf(*readPdf(pdfOf({wrapped}, lock), {})).first(), "locked with a password");
    }

    void aWorkbooksShapesAreCountedAndItsWrappedUrlsJoined()
    {
        Parts parts = workbookParts(
            {{"A", rowOfTexts("https://x.test/a\nb") + rowOfTexts("https://x.test/c\nsee this")}});
        parts["xl/_rels/1.xml.rels"] = relations(relation("d", "drawing", "d.xml"));
        parts["xl/_rels/d.xml.rels"] = relations(relation("h", "hyperlink", "https://x.test/shape"));
        const auto text = decodeList(zipOf(parts));
        QCOMPARE(text->notices, QStringList{"Skipped 1 link on a shape or a picture."});
        QCOMPARE(rowsOf(readList(text->text, {.sheet = text->sheet})), QStringList({"1 @/ab", "2 @/c"}));
    }

    void aPasteKeepsHyperlinksThatItsTextLacks()
    {
        QCOMPARE(textToPaste("See the guide and https://b.test/x",
                             "<p>See <a href='https://a.test/'>the <b>guide</b></a> and "
                             "https://b.test/<i>x</i><img src=https://c.test>"),
                 "https://a.test/\nhttps://b.test/x\n");
        QCOMPARE(textToPaste("Guide", "<table><tr><td><a href=https://a.test/>Guide</a></table>"),
                 "https://a.test/\n");
        QCOMPARE(textToPaste("", "<a href=https://a.test/>A</a> https://b.test/x.<sup>1</sup> "
                                 "https://c.test/y<a href=#note>2</a>"),
                 "https://a.test/\nhttps://b.test/x\nhttps://c.test/y\n");
        const QString cells = "https://b.test\tGuide";
        QCOMPARE(textToPaste(cells,
                             "<title>T</title><table><td>https://b.test<td><a href=https://a.test>Guide</a>"),
                 cells);
        const QString hosts = "# Ours\na.test\nb.test";
        QCOMPARE(textToPaste(hosts, "<a href=http://a.test>a.test</a><br>b.test"), hosts);
    }
};

BATCHFETCH_TEST(DocumentsTest)
#include "tst_documents.moc"
