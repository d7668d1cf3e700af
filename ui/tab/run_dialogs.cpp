#include "tab/run_dialogs.h"

#include "runs/store/run_file.h"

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

void askWhetherToJoin(QWidget *parent, qsizetype files, const std::function<void(bool)> &answered)
{
    auto *question =
        new QMessageBox(QMessageBox::Question, Text::tr("Open %1 files").arg(files),
                        Text::tr("Open these %1 files as one list, or each in a tab of its own?").arg(files),
                        QMessageBox::Cancel, parent);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton *one = question->addButton(Text::tr("&One List"), QMessageBox::AcceptRole);
    const QPushButton *each = question->addButton(Text::tr("A &Tab Each"), QMessageBox::AcceptRole);
    question->setDefaultButton(one);
    QObject::connect(question, &QMessageBox::buttonClicked, parent, [=](const QAbstractButton *clicked) {
        if (clicked == one || clicked == each)
            answered(clicked == one);
    });
    question->open();
}

void askWhereToSaveRun(QWidget *parent, const QString &title,
                       const std::function<void(const QString &)> &chosen)
{
    const QString suffix = runFileSuffix.toString();
    static const QRegularExpression listSuffix(
        QStringLiteral(R"(\.(csv|tsv|txt|xlsx|xml|html?|har|jsonl?|batchfetch)(\.gz)?\z)"),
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

void askWhatToCompareWith(QWidget *parent, const std::function<void(const QString &)> &chosen)
{
    auto *dialog = new QFileDialog(parent, Text::tr("Compare With"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters({Text::tr("Run files and exports (*%1 *.xlsx *.csv *.jsonl)").arg(runFileSuffix),
                            Text::tr("All files (*)")});
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

void askWhatToOpen(QWidget *parent, const std::function<void(const QStringList &)> &chosen)
{
    auto *dialog = new QFileDialog(parent, Text::tr("Open"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, chosen);
    dialog->open();
}

} // namespace batchfetch::ui
