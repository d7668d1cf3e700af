#include "checks/decision.h"

#include "base/text.h"
#include "base/url/host.h"
#include "base/url/password.h"
#include "base/url/web_url.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

QString describeReplacement(const Decision &decision)
{
    const Replacement &replacement = decision.replacement;
    if (decision.keepsUrl)
        return Text::tr("The old address is to be kept.");
    if (replacement.url.isEmpty())
        return {};
    return (replacement.isTrusted() ? Text::tr("To be replaced with %1.")
                                    : Text::tr("The replacement %1 did not pass its check."))
        .arg(replacement.url);
}

QString describeNote(const QString &note)
{
    return note.isEmpty() ? QString() : Text::tr("Note: “%1”.").arg(note);
}

} // namespace

std::optional<AcceptedResult> AcceptedResult::of(const RowRecord &record)
{
    if (!wasChecked(record.judgement.verdict) || record.judgement.verdict == Verdict::Ok)
        return std::nullopt;
    const bool isAboutTarget = passed(record.judgement.verdict) || record.cause == "expect-url";
    return AcceptedResult{decidingStatusOf(record), record.causeCode(),
                          isAboutTarget ? decidingUrlOf(record) : QString()};
}

Fallible<AcceptRule> AcceptRule::parse(const QString &text)
{
    AcceptRule rule;
    rule.m_text = text.trimmed();
    const qsizetype equals = rule.m_text.lastIndexOf(u'=');
    const QString host = rule.m_text.first(std::max<qsizetype>(0, equals)).trimmed();
    const QString statuses = rule.m_text.sliced(equals + 1).trimmed();
    // Subdomains are always covered, so "*.example.com" means the same as "example.com".
    const qsizetype wildcard = host.startsWith(u"*.") ? 2 : host.startsWith(u'.') ? 1 : 0;
    rule.m_host = withoutFinalDot(namedHost(host.sliced(wildcard))).toString();
    // A rule that was meant for one port or folder must not silently cover the whole host.
    static const QRegularExpression portOrPath(
        QStringLiteral(R"(\A(https?://)?+([^:/]+|\[.*\])(:\d+(/|\z)|/.))"));
    if (portOrPath.match(host).hasMatch())
        return Problem{Text::tr("applies to a whole host, and so takes no port or path, as “%1” has")
                           .arg(excerpt(displayUrl(host), 60))};
    const auto spec = StatusSpec::parse(statuses);
    if (!spec || spec->isChain() || (equals >= 0 && rule.m_host.isEmpty())) {
        return Problem{Text::tr("must be statuses with an optional host, such as 401,403 or 5xx or "
                                "linkedin.com=999, not “%1”")
                           .arg(excerpt(text, 60))};
    }
    rule.m_statuses = *spec;
    return rule;
}

QList<AcceptRule> AcceptRule::parseAll(const QStringList &texts)
{
    QList<AcceptRule> rules;
    for (const QString &text : texts) {
        if (const auto rule = parse(text))
            rules.append(*rule);
    }
    return rules;
}

bool AcceptRule::accepts(const RowRecord &record) const
{
    const FetchResult &facts = record.facts;
    const Verdict verdict = record.judgement.verdict;
    const bool isAboutResponse = facts.outcome == Outcome::Response || record.cause == "status" ||
                                 record.cause == "rate-limited" || record.cause == "challenge";
    if ((verdict != Verdict::Broken && verdict != Verdict::Unsure) || !isAboutResponse ||
        record.cause == "undecided" || record.cause == "unsettled" ||
        !m_statuses.allowsAtEnd(decidingStatusOf(record)))
        return false;
    const QString host = withoutFinalDot(hostOf(decidingUrlOf(record))).toString();
    return m_host.isEmpty() || host == m_host || host.endsWith(u'.' + m_host);
}

RowRecord withoutReview(RowRecord record)
{
    if (const auto review = std::exchange(record.review, nullptr)) {
        record.judgement = review->judgement;
        record.setCauseCode(review->cause);
    }
    return record;
}

RowRecord reviewed(RowRecord record, const Decision &decision, const QList<AcceptRule> &rules)
{
    record = withoutReview(std::move(record));
    const auto rule =
        std::ranges::find_if(rules, [&](const AcceptRule &each) { return each.accepts(record); });
    if (rule == rules.end() && decision == Decision())
        return record;

    const bool holds = decision.accepted && decision.accepted == AcceptedResult::of(record);
    const Review review{decision, holds || rule != rules.end(), record.judgement, record.causeCode()};
    record.review = std::make_shared<const Review>(review);
    QString message;
    if (holds)
        message = Text::tr("Accepted after a review.");
    else if (review.isAccepted)
        message = Text::tr("Accepted by the rule “%1”.").arg(excerpt(rule->text(), 80));
    else if (decision.accepted && AcceptedResult::of(record))
        message = Text::tr("The result has changed since it was accepted.");
    appendSentence(message, describeReplacement(decision));
    appendSentence(message, describeNote(decision.note));
    if (!review.isAccepted) {
        appendSentence(message, review.judgement.message);
        record.judgement.message = message;
        return record;
    }
    if (!review.judgement.message.isEmpty())
        appendSentence(message, Text::tr("The check said: %1").arg(review.judgement.message));
    record.judgement = {Verdict::Ok, message};
    record.setCauseCode({});
    return record;
}

} // namespace batchfetch
