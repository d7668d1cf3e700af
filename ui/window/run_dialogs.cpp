#include "window/run_dialogs.h"

#include <run/run_file.h>

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace batchfetch::ui {

Parting askBeforeDiscarding(QWidget *parent, const QString &whatIsLost)
{
    QMessageBox question(QMessageBox::Question, Text::tr("Discard results?"), whatIsLost,
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
    question.button(QMessageBox::Save)->setText(Text::tr("&Export…"));
    question.button(QMessageBox::Discard)->setText(Text::tr("&Discard"));
    question.button(QMessageBox::Cancel)->setText(Text::tr("&Keep"));
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Cancel);
    const int answer = question.exec();
    if (answer == QMessageBox::Save)
        return Parting::Export;
    return answer == QMessageBox::Discard ? Parting::Discard : Parting::Keep;
}

void askWhereToSaveRun(QWidget *parent, const QString &title,
                       const std::function<void(const QString &)> &chosen)
{
    const QString suffix = runFileSuffix.toString();
    static const QRegularExpression listSuffix(QStringLiteral(R"(\.(csv|tsv|txt|xml|jsonl?|batchfetch)\z)"),
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression unfitForNames(QStringLiteral(R"([/\\:*?"<>|])"));
    auto *dialog = new QFileDialog(parent, Text::tr("Save Run As"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    // It would offer to replace a file, which a run never does.
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->setNameFilter(Text::tr("BatchFetch runs (*%1)").arg(suffix));
    dialog->selectFile(printable(title).remove(listSuffix).replace(unfitForNames, QStringLiteral("-")) +
                       suffix);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [=](const QString &path) {
        chosen(path.endsWith(suffix, Qt::CaseInsensitive) ? path : path + suffix);
    });
    dialog->open();
}

} // namespace batchfetch::ui
