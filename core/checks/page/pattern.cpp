#include "checks/page/pattern.h"

#include "base/text.h"
#include "system/threads.h"

#include <QDeadlineTimer>

namespace batchfetch {
namespace {

// PCRE2's match limit counts anew at each place where a match could start, so it does not bound a search.
// Each call is therefore one match that may start anywhere in a block, and the clock is read between the
// calls.
constexpr qsizetype placesInBlock = 256;
constexpr std::chrono::seconds longestSearch{2};

} // namespace

Fallible<Pattern> Pattern::parse(const QString &typed)
{
    if (typed.isEmpty())
        return Problem{Text::tr("must not be empty")};
    // It changes no answer, and would go through the whole line from each place.
    static const QRegularExpression anyStart(QStringLiteral(R"(\A\.\*\??+(?!\+))"));
    Pattern pattern;
    pattern.m_typed = typed;
    pattern.m_inBlock.setPattern(
        QStringLiteral(R"(\G(?s:.{0,%1}?)(?:%2\E))")
            .arg(QString::number(placesInBlock - 1), QString(typed).remove(anyStart)));
    for (const QRegularExpression &expression : {QRegularExpression(typed), pattern.m_inBlock}) {
        if (!expression.isValid()) {
            return Problem{Text::tr("must be a regular expression, which “%1” is not: %2")
                               .arg(excerpt(typed, 60), expression.errorString())};
        }
    }
    return pattern;
}

QList<Pattern> Pattern::parseAll(const QStringList &typed)
{
    QList<Pattern> patterns;
    for (const QString &text : typed)
        patterns.append(*parse(text));
    return patterns;
}

void Pattern::tightenLimit()
{
    m_inBlock.setPattern(QStringLiteral("(*LIMIT_MATCH=10000)") + m_inBlock.pattern());
}

Pattern::Search Pattern::searchIn(const QString &text) const
{
    // PCRE2 would check the whole text at each call.
    const QString valid = text.isValidUtf16() ? text : QString::fromUtf8(text.toUtf8());
    // The wall clock is cheap to read, but runs on while the process is stopped, so it only says when to look
    // at the processor's.
    const QDeadlineTimer nextLook(longestSearch / 20);
    std::optional<std::chrono::nanoseconds> usedBefore;
    const auto isOverBudget = [&] {
        if (!nextLook.hasExpired())
            return false;
        const std::chrono::nanoseconds used = threadProcessorTime();
        usedBefore = usedBefore.value_or(used);
        return used - *usedBefore > longestSearch;
    };
    for (qsizetype start = 0; start <= valid.size(); start += placesInBlock) {
        if (start < valid.size() && valid[start].isLowSurrogate())
            --start;
        const QRegularExpressionMatch match =
            m_inBlock.match(valid, start, QRegularExpression::NormalMatch,
                            QRegularExpression::DontCheckSubjectStringMatchOption);
        if (match.hasMatch())
            return Search::Found;
        if (!match.isValid() || isOverBudget())
            return Search::Stopped;
    }
    return Search::Absent;
}

} // namespace batchfetch
