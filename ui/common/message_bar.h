#pragma once

#include <batchfetch/verdict.h>

#include <QWidget>

class QLabel;

namespace batchfetch::ui {

/// An inline message, in place of a dialog. Hidden while it has none.
class MessageBar : public QWidget {
    Q_OBJECT

public:
    enum class Tone { Success, Hint, Error };

    explicit MessageBar(QWidget *parent = nullptr);

    void say(Tone tone, const QString &text);
    /// Empty while it is hidden.
    [[nodiscard]] QString text() const;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QLabel *m_label;
    Verdict m_look = Verdict::Ok;
};

} // namespace batchfetch::ui
