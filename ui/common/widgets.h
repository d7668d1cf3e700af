#pragma once

#include "runs/run_rows.h"

#include <QIcon>
#include <QPalette>
#include <QWidget>

#include <functional>

class QFileDialog;
class QLabel;
class QPushButton;
class QToolButton;

namespace batchfetch::ui {

QString changeLabel(Change change);
/// Returns a colour that is readable on the palette's base colour, whether that is light or dark.
QColor verdictColour(Verdict verdict, const QPalette &palette);
/// Each verdict has its own shape, so that colour never carries meaning alone.
QIcon verdictIcon(Verdict verdict, const QPalette &palette);
/// Returns a null icon unless the row broke or was fixed. It looks unlike any verdict's.
QIcon changeIcon(Change change, const QPalette &palette);
QIcon phaseIcon(Phase phase, const QPalette &palette);
QColor withAlpha(QColor colour, int alpha);
/// Returns the colour of secondary text, such as placeholders.
QColor mutedText(const QPalette &palette);

/// Returns a label that wraps its text, and never renders it as HTML.
QLabel *plainLabel(const QString &accessibleName);
/// Returns a button whose accessible name is its text.
QPushButton *pushButton(const QString &text, const QString &toolTip = {});
/// Returns a tool button that has a frame only under the pointer.
QToolButton *flatButton(const QString &text, const QString &accessibleName, const QString &toolTip = {});
/// Returns a dialog that deletes itself when it is closed.
QFileDialog *newSaveDialog(QWidget *parent, const QString &title, const QString &folder = {});
/// Replaces the characters that Windows forbids.
void suggestFileName(QFileDialog &dialog, const QString &name);
/// Returns the path as this system writes it.
QString shownPath(const QString &path);
/// Returns a dialog for one existing file, which deletes itself when it is closed.
QFileDialog *newOpenDialog(QWidget *parent, const QString &title);
/// Shortens a text for a tab or a menu, and escapes & so that it does not become a shortcut.
QString withoutMnemonics(const QString &text);

/// Returns a tooltip that shows the text as it is, and not as HTML.
QString plainToolTip(const QString &text);
/// Opens only http and https URLs, and without their credentials. Returns false for anything else.
bool openInBrowser(const QString &url);

/// Escape arrives twice: as a chance to override the Cancel shortcut, and then as a key press.
bool isEscape(const QEvent &event);
/// Overrides that shortcut, and calls `action` for the key press. Always returns true.
bool takeEscape(QEvent &event, const std::function<void()> &action);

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
