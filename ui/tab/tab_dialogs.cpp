#include "tab/tab_dialogs.h"

#include "common/widgets.h"
#include "runs/store/run_file.h"

#include <QFileDialog>
#include <QPushButton>
#include <QRegularExpression>

namespace batchfetch::ui {

QMessageBox::StandardButton askBeforeDiscarding(QWidget *parent, const QString &whatIsLost)
{
    QMessageBox question(QMessageBox::Question, Text::tr("Discard results?"), whatIsLost,
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
    question.button(QMessageBox::Save)->setText(Text::tr("&Export…"));
    question.button(QMessageBox::Discard)->setText(Text::tr("&Discard"));
    question.button(QMessageBox::Cancel)->setText(Text::tr("&Keep"));
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Cancel);
    return static_cast<QMessageBox::StandardButton>(question.exec());
}

void askWhereToSaveRun(QWidget *parent, const QString &title,
                       const std::function<void(const QString &)> &chosen)
{
    const QString suffix = runFileSuffix.toString();
    static const QRegularExpression listSuffix(
        QStringLiteral(R"(\.(csv|tsv|txt|xlsx|xml|html?|har|jsonl?|batchfetch)(\.gz)?\z)"),
        QRegularExpression::CaseInsensitiveOption);
    QFileDialog *dialog = newSaveDialog(parent, Text::tr("Save Run As"));
    // The dialog would offer to replace an existing file, which saving a run never does.
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->setNameFilter(Text::tr("BatchFetch runs (*%1)").arg(suffix));
    suggestFileName(*dialog, QString(title).remove(listSuffix) + suffix);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [=](const QString &path) {
        chosen(path.endsWith(suffix, Qt::CaseInsensitive) ? path : path + suffix);
    });
    dialog->open();
}

void askWhatToCompareWith(QWidget *parent, const std::function<void(const QString &)> &chosen)
{
    QFileDialog *dialog = newOpenDialog(parent, Text::tr("Compare With"));
    dialog->setNameFilters({Text::tr("Run files and exports (*%1 *.xlsx *.csv *.jsonl)").arg(runFileSuffix),
                            Text::tr("All files (*)")});
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

} // namespace batchfetch::ui
