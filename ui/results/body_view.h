#pragma once

#include <batchfetch/fetch_result.h>

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace batchfetch::ui {

/// Shows a response body as plain text or as an image, with a note if it is incomplete.
class BodyView : public QWidget {
    Q_OBJECT

public:
    explicit BodyView(QWidget *parent = nullptr);

    void showBody(const FetchResult &result);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitPicture();

    QImage m_picture;
    QLabel *m_note;
    QPlainTextEdit *m_text;
    QLabel *m_image;
};

} // namespace batchfetch::ui
