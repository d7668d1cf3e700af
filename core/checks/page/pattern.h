#pragma once

#include <batchfetch/problem.h>

#include <QRegularExpression>

namespace batchfetch {

/// A user's regular expression, which is stopped if it runs away. Safe in any thread.
class Pattern {
public:
    enum class Search { Found, Absent, Stopped };

    /// A Problem is the end of a sentence that names the option.
    static Fallible<Pattern> parse(const QString &typed);
    /// Of patterns that parse() has taken before.
    static QList<Pattern> parseAll(const QStringList &typed);

    [[nodiscard]] Search searchIn(const QString &text) const;
    /// From now on it is stopped after a thousandth of the work.
    void tightenLimit();
    [[nodiscard]] const QString &typed() const { return m_typed; }

private:
    QString m_typed;
    QRegularExpression m_inBlock;
};

} // namespace batchfetch
