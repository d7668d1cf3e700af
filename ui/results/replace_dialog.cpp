#include "results/replace_dialog.h"

#include "common/widgets.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace batchfetch::ui {
namespace {

/// The likeliest start for the new URL: the earlier replacement, the end of a redirect, or the URL to
/// correct.
QString suggestionFor(const Row &row)
{
    if (QString earlier = decisionOn(*row.record).replacement.url; !earlier.isEmpty())
        return earlier;
    return passed(row.record->judgement.verdict) && leadsElsewhere(*row.record) ? redirectTarget(*row.record)
                                                                                : row.url;
}

} // namespace

ReplaceDialog::ReplaceDialog(const Row &row, qsizetype count, const FetchPool &pool, RequestMaker requestFor,
                             QWidget *parent)
    : QDialog(parent), m_requestFor(std::move(requestFor)), m_run(pool),
      m_url(new QLineEdit(suggestionFor(row))), m_status(plainLabel(tr("About the new URL")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Replace With"));
    QLabel *question = plainLabel(tr("What is replaced"));
    question->setText(count == 1 ? tr("Replace %1 with:").arg(excerpt(row.url, 90))
                                 : tr("Replace all %1 links with:").arg(formatCount(count)));
    m_url->setAccessibleName(tr("New URL"));
    m_url->selectAll();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *replace = buttons->addButton(tr("Check and &Replace"), QDialogButtonBox::AcceptRole);
    m_keep = buttons->addButton(tr("&Keep as Doubtful"), QDialogButtonBox::ActionRole);
    m_keep->setToolTip(tr("It is then applied only if you tick it in “Export updated list”."));

    auto *column = new QVBoxLayout(this);
    column->addWidget(question);
    column->addWidget(m_url);
    column->addWidget(m_status, 1);
    column->addWidget(buttons);
    replace->setDefault(true);
    m_status->setMinimumHeight(fontMetrics().height() * 3);
    m_status->setAlignment(Qt::AlignTop);
    resize(fontMetrics().horizontalAdvance(u'0') * 85, sizeHint().height());

    const auto introduce = [this] {
        showStatus(tr("The new URL is fetched first. Your list changes only when you export it."));
    };
    connect(m_url, &QLineEdit::textEdited, this, introduce);
    connect(replace, &QPushButton::clicked, this, &ReplaceDialog::check);
    connect(m_keep, &QPushButton::clicked, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_run, &Run::finished, this, &ReplaceDialog::onChecked);
    introduce();
}

void ReplaceDialog::check()
{
    if (m_run.isRunning())
        return;
    const auto request = m_requestFor(m_url->text());
    if (!request)
        return showStatus(request.problem().message);
    m_run.start(*request);
    showStatus(tr("Fetching…"));
}

void ReplaceDialog::onChecked()
{
    // The dialog is deleted only a little after it has been cancelled.
    if (isHidden())
        return;
    if (m_run.failure())
        return showStatus(m_run.failure()->message);
    m_replacement = replacementFrom(m_run.rows().at(0));
    if (m_replacement.isTrusted())
        return accept();
    showStatus(tr("The new URL does not pass. %1").arg(excerpt(m_replacement.doubt, 400)), true);
}

void ReplaceDialog::showStatus(const QString &text, bool mayKeep)
{
    m_status->setText(text);
    m_url->setReadOnly(m_run.isRunning());
    m_url->setFocus();
    m_keep->setVisible(mayKeep);
}

} // namespace batchfetch::ui
