#pragma once

#include "results/result_table.h"

#include <QTabWidget>

class QTextEdit;

namespace batchfetch::ui {

class BodyView;

/// Shows one row in full: its URL as typed and as sent, each redirect, the message, the headers and the body.
class DetailsPane : public QTabWidget {
    Q_OBJECT

public:
    explicit DetailsPane(QWidget *parent = nullptr);

    /// Does nothing if the row has not changed, so that the scroll position is kept.
    void showRow(const ResultTable &table, const Row &row);

Q_SIGNALS:
    void closeRequested();

private:
    void showSummary(const ResultTable &table, const Row &row);
    void showBodyIfVisible();

    QTextEdit *m_summary;
    QTextEdit *m_headers;
    BodyView *m_body;
    std::tuple<quint64, qsizetype, Phase, std::chrono::milliseconds, Outcome> m_shown{};
    FetchResult m_result;
};

} // namespace batchfetch::ui
