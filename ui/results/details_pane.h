#pragma once

#include "results/results_model.h"

#include <QTabWidget>

class QLabel;
class QPlainTextEdit;
class QTextEdit;

namespace batchfetch::ui {

/// Shows a response body as plain text or as an image, or a screenshot, with a note if it is incomplete.
class BodyView : public QWidget {
    Q_OBJECT

public:
    explicit BodyView(const QString &name);

    void showBody(const FetchResult &result);
    void showScreenshot(const RowRecord &record);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void showContent(const QString &note, const QString &text);
    void fitPicture();

    QImage m_picture;
    QLabel *m_note;
    QPlainTextEdit *m_text;
    QLabel *m_image;
};

/// Shows one row in full: its URL as typed and as sent, each redirect, the message, the headers, the body,
/// the screenshot, and how a watched text has changed.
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
    BodyView *m_screenshot;
    QTextEdit *m_changes;
    std::tuple<quint64, qsizetype, Phase, std::chrono::milliseconds, Outcome, QString> m_shown{};
    RowRecord m_record;
};

} // namespace batchfetch::ui
