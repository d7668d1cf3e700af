#pragma once

#include <batchfetch/verdict.h>

#include <QWidget>

class QLabel;

namespace batchfetch::ui {

/// Shows a message inline instead of in a dialog. It is hidden while the message is empty.
class MessageBar : public QWidget {
    Q_OBJECT

public:
    enum class Tone { Success, Hint, Error };

    explicit MessageBar(QWidget *parent = nullptr);

    void showMessage(Tone tone, const QString &text);
    /// Returns an empty string while the bar is hidden.
    [[nodiscard]] QString text() const;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QLabel *m_label;
    Verdict m_icon = Verdict::Ok;
};

} // namespace batchfetch::ui
