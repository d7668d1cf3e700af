#pragma once

#include "runs/decisions.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace batchfetch::ui {

/// Asks for a replacement, and fetches it. It is accepted once the URL has passed, or if the user insists,
/// and deletes itself when it is closed.
class ReplaceDialog : public QDialog {
    Q_OBJECT

public:
    /// Makes the request that tries a typed URL.
    using RequestMaker = std::function<Fallible<RunRequest>(const QString &typed)>;

    /// `row` is the first of the `count` rows that get the replacement.
    ReplaceDialog(const Row &row, qsizetype count, const FetchPool &pool, RequestMaker requestFor,
                  QWidget *parent);

    [[nodiscard]] const Replacement &replacement() const { return m_replacement; }

private:
    void check();
    void onChecked();
    void showStatus(const QString &text, bool mayKeep = false);

    RequestMaker m_requestFor;
    Run m_run;
    QLineEdit *m_url;
    QLabel *m_status;
    QPushButton *m_keep = nullptr;
    Replacement m_replacement;
};

} // namespace batchfetch::ui
