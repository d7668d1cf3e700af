#pragma once

#include <batchfetch/fetch_result.h>

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace batchfetch::ui {

/// A response's body as plain text or as an image, and a note where it is not all there.
class BodyView : public QWidget {
    Q_OBJECT

public:
    explicit BodyView(QWidget *parent = nullptr);

    void showBody(const FetchResult &result);

private:
    QLabel *m_note;
    QPlainTextEdit *m_text;
    QLabel *m_image;
};

} // namespace batchfetch::ui
