#pragma once

#include "model/result_table.h"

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
    void showRow(const ResultTable &table, qsizetype row);

Q_SIGNALS:
    void closeRequested();

private:
    void showSummary(const ResultTable &table, qsizetype row);
    void showBodyIfInView();

    QTextEdit *m_summary;
    QTextEdit *m_headers;
    BodyView *m_body;
    std::tuple<const UrlList *, qsizetype, Phase, const ReportRow *> m_shown{};
    FetchResult m_result;
};

} // namespace batchfetch::ui
