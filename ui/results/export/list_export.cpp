#include "results/export/list_export.h"

#include "common/background.h"
#include "common/message_bar.h"
#include "export/formats.h"

#include <QFileDialog>

namespace batchfetch::ui {
namespace {

void writeList(const UpdatedList &list, const QString &path, MessageBar &news)
{
    if (const auto problem = exportBytes(list.bytes, path))
        return news.say(MessageBar::Tone::Error, problem->message);
    QString notice = list.notice;
    const QString suffix = QFileInfo(list.fileName).suffix();
    if (!suffix.isEmpty() && QFileInfo(path).suffix().compare(suffix, Qt::CaseInsensitive) != 0)
        appendSentence(notice, Text::tr("Whatever its name, it is a .%1 file.").arg(printable(suffix)));
    QString said = Text::tr("Exported the list to %1, with %2 replaced.")
                       .arg(printable(path), counted(list.replaced, Text::tr("%1 URL"), Text::tr("%1 URLs")));
    appendSentence(said, notice);
    news.say(notice.isEmpty() ? MessageBar::Tone::Success : MessageBar::Tone::Hint, said);
}

void askWhereToPutList(const UpdatedList &list, const QString &folder, MessageBar &news)
{
    auto *dialog = new QFileDialog(news.parentWidget(), Text::tr("Export Updated List"), folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(list.fileName).suffix());
    dialog->selectFile(list.fileName);
    QObject::connect(dialog, &QFileDialog::fileSelected, &news,
                     [list, &news](const QString &path) { writeList(list, path, news); });
    dialog->open();
}

} // namespace

void exportUpdatedList(const EditableList &list, const ListOrigin &origin, const RunRows &rows,
                       MessageBar &news)
{
    news.say(MessageBar::Tone::Hint, Text::tr("Updating the list…"));
    const QString folder = origin.paths.isEmpty() ? QString() : QFileInfo(origin.paths.first()).path();
    runInBackground(
        &news, [=] { return UpdatedList::of(list, origin, rows); },
        [folder, &news](const Fallible<UpdatedList> &updated) {
            news.say(MessageBar::Tone::Error, updated ? QString() : updated.problem().message);
            if (updated)
                askWhereToPutList(*updated, folder, news);
        });
}

} // namespace batchfetch::ui
