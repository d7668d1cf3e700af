#pragma once

#include "results/result_table.h"

#include <QTabWidget>

class QTextEdit;

namespace batchfetch::ui {

class BodyView;

/// Everything about one row: what was typed and sent, each hop, the message, the headers and the body.
class DetailsPane : public QTabWidget {
    Q_OBJECT

public:
    explicit DetailsPane(QWidget *parent = nullptr);

    /// Leaves the panes alone, and so the reader's place in them, if the row has not changed.
    void showRow(const ResultTable &table, const Row &row);

Q_SIGNALS:
    void closeRequested();

private:
    void showSummary(const ResultTable &table, const Row &row);
    void showBodyIfInView();

    QTextEdit *m_summary;
    QTextEdit *m_headers;
    BodyView *m_body;
    std::tuple<quint64, qsizetype, Phase, std::chrono::milliseconds, Outcome> m_shown{};
    FetchResult m_result;
};

} // namespace batchfetch::ui
