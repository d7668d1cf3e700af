#include "runs/settings/shell_line.h"

#include <QRegularExpression>

#include <algorithm>

namespace batchfetch {
namespace {

QString posixWord(QString argument)
{
    static const QRegularExpression plain(QStringLiteral(R"(\A[\w@%+=:,./-]+\z)"));
    return plain.match(argument).hasMatch()
               ? argument
               : u'\'' + argument.replace(u'\'', QLatin1String(R"('\'')")) + u'\'';
}

/// Returns a here-document with a delimiter that does not occur in the text.
QString hereDocument(QString text)
{
    QString end = QStringLiteral("END_OF_LIST");
    while (text.contains(end))
        end += u'_';
    if (!text.endsWith(u'\n'))
        text += u'\n';
    return QStringLiteral(" <<'%1'\n%2%1").arg(end, text);
}

QString powerShellString(QString text)
{
    // PowerShell also takes typographic quotes for quotes.
    static const QRegularExpression quote(QStringLiteral(R"((['\x{2018}-\x{201b}]))"));
    return u'\'' + text.replace(quote, QStringLiteral(R"(\1\1)")) + u'\'';
}

QString powerShellWord(const QString &argument)
{
    static const QRegularExpression plain(
        QStringLiteral(R"(\A([A-Za-z][\w.:/\\-]*|--?[A-Za-z][\w-]*|[0-9]+)\z)"));
    return plain.match(argument).hasMatch() ? argument : powerShellString(argument);
}

/// Windows PowerShell puts double quotes around an argument that has a space, and does nothing more. So the
/// rest of the quoting that a Windows program expects is done here.
QString withEscapedQuotes(QString argument)
{
    static const QRegularExpression quote(QStringLiteral(R"x((\\*)")x"));
    static const QRegularExpression lastBackslashes(QStringLiteral(R"((\\+)\z)"));
    argument.replace(quote, QStringLiteral(R"(\1\1\")"));
    if (argument.isEmpty() || (argument.contains(u' ') && argument.endsWith(u'\\')))
        return u'"' + argument.replace(lastBackslashes, QStringLiteral(R"(\1\1)")) + u'"';
    return argument;
}

} // namespace

ShellLine::ShellLine(Shell shell, const QString &program) : m_shell(shell)
{
    const QString word = shell == Shell::Posix ? posixWord(program) : powerShellWord(program);
    m_words.append(shell == Shell::Posix || word == program ? word : QLatin1String("& ") + word);
}

void ShellLine::add(const QStringList &arguments)
{
    for (const QString &argument : arguments) {
        const QString escaped = withEscapedQuotes(argument);
        m_hasEscapedQuotes = m_hasEscapedQuotes || escaped != argument;
        m_words.append(m_shell == Shell::Posix ? posixWord(argument) : powerShellWord(escaped));
    }
}

void ShellLine::addVariable(const QString &name, const QString &prefix)
{
    m_variables.append(name);
    m_hasEscapedQuotes = true;
    if (m_shell == Shell::Posix) {
        m_words.append((prefix.isEmpty() ? prefix : posixWord(prefix)) +
                       QStringLiteral(R"("${%1:?}")").arg(name));
        return;
    }
    const QString start = prefix.isEmpty() ? prefix : powerShellString(prefix) + QLatin1String(" + ");
    m_words.append(QStringLiteral(R"x((%1$env:%2 -replace '(\\*)"', '$1$1\"'))x").arg(start, name));
}

QString ShellLine::text() const
{
    if (m_shell == Shell::PowerShell)
        return powerShellText();
    return m_words.join(u' ') + (m_input.isEmpty() ? QString() : hereDocument(m_input));
}

QString ShellLine::powerShellText() const
{
    QStringList statements;
    for (const QString &name : m_variables)
        statements.append(QStringLiteral("if (!$env:%1) { throw 'Set %1 first.' }").arg(name));
    const QString pipe = m_input.isEmpty() ? QString() : powerShellString(m_input) + QLatin1String(" | ");
    statements.append(pipe + m_words.join(u' '));
    QString text = statements.join(u"; ");
    // PowerShell 7 would escape the quotes a second time.
    if (m_hasEscapedQuotes)
        text = QStringLiteral("& { $PSNativeCommandArgumentPassing = 'Legacy'; %1 }").arg(text);
    // Windows PowerShell would send a question mark for every character outside ASCII.
    if (std::ranges::any_of(m_input, [](QChar c) { return c.unicode() > 127; }))
        text.prepend(QLatin1String("$OutputEncoding = [Text.UTF8Encoding]::new(); "));
    return text;
}

} // namespace batchfetch
