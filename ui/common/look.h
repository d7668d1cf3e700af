#pragma once

#include "runs/run_rows.h"

#include <QIcon>
#include <QPalette>

class QLabel;

namespace batchfetch::ui {

QString verdictLabel(Verdict verdict);
QString changeLabel(Change change);
/// The one table of state colours, each readable on the palette's base, light or dark.
QColor verdictColour(Verdict verdict, const QPalette &palette);
/// Each verdict has a shape of its own, so colour is never the only sign.
QIcon verdictIcon(Verdict verdict, const QPalette &palette);
QIcon phaseIcon(Phase phase, const QPalette &palette);
QColor withAlpha(QColor colour, int alpha);
/// For text of second rank, such as a placeholder. It reads on the palette's base, light or dark.
QColor mutedText(const QPalette &palette);

/// A label that wraps, and never takes its text for HTML.
QLabel *plainLabel(const QString &accessibleName);
/// For the text of a tab or a menu, where & would make a shortcut.
QString withoutMnemonics(const QString &text);

} // namespace batchfetch::ui
