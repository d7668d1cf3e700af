#pragma once

#include <QKeyEvent>

namespace batchfetch::ui {

/// It comes twice: first to ask whether the shortcut that cancels a batch may have it, and then as a key.
inline bool isEscape(const QEvent &event)
{
    const bool isKey = event.type() == QEvent::ShortcutOverride || event.type() == QEvent::KeyPress;
    return isKey && static_cast<const QKeyEvent &>(event).key() == Qt::Key_Escape;
}

/// Keeps it from that shortcut, and does `act` instead. Returns true.
template <typename Act>
bool takeEscape(QEvent &event, Act act)
{
    if (event.type() == QEvent::KeyPress)
        act();
    event.accept();
    return true;
}

} // namespace batchfetch::ui
