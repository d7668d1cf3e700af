#include "status_line.h"

#include "system/streams.h"

namespace batchfetch::cli {
namespace {

void print(const QString &text)
{
    writeFully(fileno(stderr), text.toUtf8());
}

} // namespace

StatusLine::StatusLine(bool quiet)
    : m_quiet(quiet), m_drawsBar(!quiet && isTerminal(stderr) && qgetenv("TERM") != "dumb")
{
}

void StatusLine::notice(const QString &text)
{
    clear();
    if (!m_quiet)
        print(text + u'\n');
}

void StatusLine::error(const QString &text)
{
    clear();
    print(QLatin1String("batchfetch-cli: ") + text + u'\n');
}

void StatusLine::showProgress(const Progress &progress, const QString &words)
{
    if (!m_drawsBar || progress.done == progress.total)
        return;
    constexpr qsizetype barWidth = 16;
    const QString bar =
        QString(progress.done * barWidth / progress.total, u'█').leftJustified(barWidth, u'░');
    const QString text = bar + u' ' + words;
    print(u'\r' + text.left(terminalWidth(stderr) - 1) + QLatin1String("\x1b[K"));
    m_barShown = true;
}

void StatusLine::clear()
{
    if (std::exchange(m_barShown, false))
        print(QStringLiteral("\r\x1b[K"));
}

} // namespace batchfetch::cli
