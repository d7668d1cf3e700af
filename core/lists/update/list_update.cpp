#include "lists/update/list_update.h"

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/list_reader.h"

#include <QFileInfo>
#include <QSet>
#include <QStringConverter>

namespace batchfetch {
namespace {

bool hasPasswords(const UrlList &list)
{
    // Without a slash, a cell such as owner:me@example.com is a note and not a URL.
    const auto isSecret = [](const QString &cell) {
        return cell.contains(u'/') && maskPasswords(cell) != cell;
    };
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        const ListRow row = list.rows[index];
        if ((row.typed.contains(u'@') && displayUrl(row.typed) != trimTyped(row.typed) &&
             parseUrl(row.url)) ||
            std::ranges::any_of(list.cells.row(index), isSecret))
            return true;
    }
    return false;
}

/// Encodes `text`, with a byte order mark if `original` has one.
QByteArray encodedLike(const QByteArray &original, const QString &encoding, const QString &text)
{
    const bool isMarked = QStringConverter::encodingForData(original).has_value();
    return QStringEncoder(encoding.toLatin1().constData(),
                          isMarked ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default)
        .encode(text);
}

/// A note may have characters that the list's encoding lacks. Qt would write a control character for some.
QString withinEncoding(QString text, const QString &encoding)
{
    const QByteArray name = encoding.toLatin1();
    const auto survives = [&](const QString &part) {
        return QString(QStringDecoder(name.constData())
                           .decode(QByteArray(QStringEncoder(name.constData()).encode(part)))) == part;
    };
    if (survives(text))
        return text;
    const QList<uint> all = text.toUcs4();
    for (const char32_t code : QSet<uint>(all.begin(), all.end())) {
        if (const QString character = QString::fromUcs4(&code, 1); !survives(character))
            text.replace(character, code == U'“' || code == U'”' ? QStringLiteral("'") : QStringLiteral("?"));
    }
    return text;
}

/// Returns "links-updated.SUFFIX" for a `path` such as "links.csv".
QString updatedFileName(const QString &path, const QString &suffix)
{
    const QString base = QFileInfo(path).completeBaseName();
    return (base.isEmpty() ? Text::tr("list") : base) + Text::tr("-updated") +
           (suffix.isEmpty() ? suffix : u'.' + suffix);
}

/// The changes to one list, which can be written as text or into the workbook that the text came from.
class ListEditor {
public:
    /// `changes` must outlive it.
    ListEditor(QString text, const ListOptions &choices, const ListChanges &changes);

    [[nodiscard]] const QString &problem() const { return m_reading.problem; }
    [[nodiscard]] bool lacksPasswords() const { return m_lacksPasswords; }
    QString changedText();
    Fallible<QByteArray> changedWorkbook(const QByteArray &bytes, const QString &sheet);
    /// Call this after one of the two above.
    [[nodiscard]] UpdatedFile fileOf(QByteArray bytes, const QString &fileName) const;
    /// Returns the changed text as a new file in UTF-8, and adds `why` to its notice.
    UpdatedFile textFile(const QString &why);

private:
    std::optional<AnnotatedColumns> annotatedColumns();

    const ListChanges &m_changes;
    QString m_text;
    ParsedList m_reading;
    bool m_lacksPasswords;
    TextUpdate m_update;
    QString m_notice;
};

ListEditor::ListEditor(QString text, const ListOptions &choices, const ListChanges &changes)
    : m_changes(changes), m_text(std::move(text)), m_reading(parseEditedList(m_text, choices)),
      m_lacksPasswords(hasPasswords(*m_reading.list))
{
    // The text is masked only if necessary, because masking can mistake an e-mail address for a password.
    if (m_lacksPasswords) {
        m_text = withoutSecrets(m_text, choices);
        m_reading = parseEditedList(m_text, choices);
        m_notice = Text::tr("Passwords are never exported, so those in its URLs are written as ***.");
    }
    m_update = updateText(m_text, m_reading, changes.replacements);
}

std::optional<AnnotatedColumns> ListEditor::annotatedColumns()
{
    if (!m_changes.results)
        return std::nullopt;
    auto columns = AnnotatedColumns::of(m_text, m_reading, *m_changes.results, m_update.replaced);
    if (!columns)
        appendSentence(m_notice, Text::tr("No columns were added, because the list is not a table."));
    else if (columns->occupied > 0)
        appendSentence(
            m_notice,
            counted(columns->occupied,
                    Text::tr("%1 row was not marked, because it has other text in those columns."),
                    Text::tr("%1 rows were not marked, because they have other text in those columns.")));
    return columns;
}

QString ListEditor::changedText()
{
    const auto columns = annotatedColumns();
    return columns ? columns->addTo(m_update.text) : m_update.text;
}

Fallible<QByteArray> ListEditor::changedWorkbook(const QByteArray &bytes, const QString &sheet)
{
    auto workbook = changeWorkbook(bytes, sheet, m_update.cells);
    if (!workbook)
        return workbook;
    const auto keptLinks = std::ranges::count_if(m_update.cells, [](const auto &cell) {
        return cell.second.isDone && cell.second.newLink == cell.second.oldLink;
    });
    std::erase_if(m_update.cells, [](const auto &cell) { return cell.second.isDone; });
    for (const auto &[place, change] : m_update.cells) {
        for (const qsizetype index : change.rows)
            m_update.replaced.clearBit(index);
    }
    if (!m_update.cells.empty())
        m_notice = Text::tr("The first unchanged URL is in the sheet's row %1.")
                       .arg(m_update.cells.begin()->first.row + 1);
    if (keptLinks > 0)
        appendSentence(
            m_notice,
            counted(keptLinks,
                    Text::tr("%1 changed cell keeps a hyperlink that led elsewhere than its text."),
                    Text::tr("%1 changed cells keep hyperlinks that led elsewhere than their text.")));
    const auto columns = annotatedColumns();
    return columns ? annotateWorkbook(*workbook, sheet, *columns) : workbook;
}

UpdatedFile ListEditor::fileOf(QByteArray bytes, const QString &fileName) const
{
    UpdatedFile file{std::move(bytes), fileName, m_update.replaced.count(true)};
    if (file.replaced < m_update.moved) {
        file.notice =
            counted(m_update.moved - file.replaced,
                    Text::tr("%1 URL could not be replaced, for example because it is in a formula."),
                    Text::tr("%1 URLs could not be replaced, for example because they are in formulas."));
        appendSentence(file.notice,
                       Text::tr("The result column “Updated URL” (updated_url) has the new addresses."));
    }
    appendSentence(file.notice, m_notice);
    return file;
}

UpdatedFile ListEditor::textFile(const QString &why)
{
    const QString text = changedText();
    const auto table = findTableLayout(text, m_reading.options);
    const char *suffix = !table ? "txt" : table->separator == u'\t' ? "tsv" : "csv";
    // Excel needs the byte order mark to read a table as UTF-8.
    UpdatedFile file = fileOf(QByteArray(table ? "\xef\xbb\xbf" : "") + text.toUtf8(),
                              updatedFileName(m_reading.options.fileName, QLatin1String(suffix)));
    appendSentence(file.notice, why);
    return file;
}

Fallible<UpdatedFile> updateEditedText(const EditableList &list, const ListChanges &changes,
                                       const QString &why)
{
    // The column with the sources is a part of the text, and rows are found by their lines in that text.
    ListOptions choices = list.choices;
    choices.hasSourceColumn = false;
    ListEditor editor(list.text, choices, changes);
    if (!editor.problem().isEmpty())
        return Problem{editor.problem()};
    return editor.textFile(why);
}

Fallible<UpdatedFile> updateFile(const EditableList &list, const ListOrigin &origin,
                                 const ListChanges &changes)
{
    QString name = QFileInfo(origin.paths.first()).fileName();
    auto bytes = readListBytes(origin.paths.first());
    if (bytes && isGzip(*bytes)) {
        bytes = gunzip(*bytes, maxListBytes);
        name.chop(name.endsWith(u".gz", Qt::CaseInsensitive) ? 3 : 0);
    }
    const auto file = bytes ? decodeList(*bytes, origin.encoding, list.choices.sheet) : bytes.problem();
    if (!file && list.text.isEmpty())
        return Problem{
            Text::tr("%1 cannot be read any more. %2").arg(printable(name), file.problem().message)};
    if (!file) {
        return updateEditedText(
            list, changes,
            Text::tr("%1 cannot be read any more, so this is the text in the box.").arg(printable(name)));
    }
    ListOptions choices = list.choices;
    choices.sheet = file->sheet;
    ListEditor editor(file->text, choices, changes);
    if (!editor.problem().isEmpty())
        return Problem{editor.problem()};

    const QString fileName = updatedFileName(name, QFileInfo(name).suffix());
    if (file->sheet.isEmpty()) {
        if (encodedLike(*bytes, file->encoding, file->text) == *bytes)
            return editor.fileOf(
                encodedLike(*bytes, file->encoding, withinEncoding(editor.changedText(), file->encoding)),
                fileName);
        return Problem{Text::tr("Some characters of %1 would be lost. Choose its encoding, and fetch again.")
                           .arg(printable(name))};
    }
    if (editor.lacksPasswords())
        return editor.textFile(Text::tr("So this is the sheet's text, and not the workbook."));
    const auto workbook = editor.changedWorkbook(*bytes, file->sheet);
    if (!workbook)
        return workbook.problem();
    UpdatedFile result = editor.fileOf(*workbook, fileName);
    if (file->sheets.size() > 1)
        appendSentence(result.notice,
                       Text::tr("Only the sheet “%1” was changed. To do another, check this new file.")
                           .arg(excerpt(file->sheet)));
    return result;
}

} // namespace

QString UpdatedFile::noticeFor(const QString &path) const
{
    QString text = notice;
    const QString suffix = QFileInfo(fileName).suffix();
    if (!suffix.isEmpty() && QFileInfo(path).suffix().compare(suffix, Qt::CaseInsensitive) != 0)
        appendSentence(text, Text::tr("Despite its name, it is a .%1 file.").arg(printable(suffix)));
    return text;
}

Fallible<UpdatedFile> updateList(const EditableList &list, const ListOrigin &origin,
                                 const ListChanges &changes)
{
    if (origin.paths.size() == 1 && !list.choices.hasSourceColumn)
        return updateFile(list, origin, changes);
    const QString why = Text::tr("The list has been edited here, so this is its text and not the workbook.");
    return updateEditedText(list, changes, list.choices.sheet.isEmpty() ? QString() : why);
}

} // namespace batchfetch
