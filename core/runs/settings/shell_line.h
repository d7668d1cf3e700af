#pragma once

#include "system/conventions.h"

namespace batchfetch {

/// Writes a command so that a shell passes each argument on unchanged.
class ShellLine {
public:
    ShellLine(Shell shell, const QString &program);

    void add(const QStringList &arguments);
    /// Adds one argument: `prefix`, and then the value of an environment variable. The shell refuses to run
    /// the command until that is set.
    void addVariable(const QString &name, const QString &prefix = {});
    void setStandardInput(const QString &text) { m_input = text; }

    [[nodiscard]] QString text() const;

private:
    [[nodiscard]] QString powerShellText() const;

    Shell m_shell;
    QStringList m_words;
    QStringList m_variables;
    QString m_input;
    bool m_hasEscapedQuotes = false;
};

} // namespace batchfetch
