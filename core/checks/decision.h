#pragma once

#include "checks/expectation.h"

namespace batchfetch {

/// The result that the user has looked at and found to be fine.
struct AcceptedResult {
    /// Returns nothing unless the row was checked and is not already `ok`.
    static std::optional<AcceptedResult> of(const RowRecord &record);

    /// The status is 0 if there was no response.
    int status = 0;
    QString cause;
    /// For a redirect that passed or ended at an unexpected URL, this is the target that was judged.
    QString target{};

    friend bool operator==(const AcceptedResult &, const AcceptedResult &) = default;
};

/// A URL that the user wants in the list instead of a row's own, with what fetching it has shown.
struct Replacement {
    QString url{};
    QString title{};
    /// Says why the URL did not pass. It is empty if it did.
    QString doubt{};

    [[nodiscard]] bool isTrusted() const { return !url.isEmpty() && doubt.isEmpty(); }

    friend bool operator==(const Replacement &, const Replacement &) = default;
};

/// What the user has decided about a URL. The default value means that nothing has been decided.
struct Decision {
    std::optional<AcceptedResult> accepted{};
    Replacement replacement{};
    QString note{};
    /// The user has unticked the row's new URL when reviewing the updated list.
    bool keepsUrl = false;

    /// Returns the URL that is to be written into the list, or an empty string.
    [[nodiscard]] QString newUrl() const
    {
        return replacement.isTrusted() && !keepsUrl ? replacement.url : QString();
    }

    friend bool operator==(const Decision &, const Decision &) = default;
};

/// What a decision or a rule has done to a record, with all that is needed to undo it.
struct Review {
    Decision decision;
    /// Whether a rule or the decision has made the row `ok`.
    bool isAccepted = false;
    /// The judgement and the cause that the checks gave.
    Judgement judgement{};
    QString cause{};
};

/// One --accept: some statuses that are fine, from one host and its subdomains or from all hosts.
class AcceptRule {
public:
    /// A Problem is the end of a sentence that names the option.
    static Fallible<AcceptRule> parse(const QString &text);
    /// Leaves out the rules that are invalid.
    static QList<AcceptRule> parseAll(const QStringList &texts);

    /// A rule does not excuse a failed transfer or an unmet expectation.
    [[nodiscard]] bool accepts(const RowRecord &record) const;
    [[nodiscard]] const QString &text() const { return m_text; }

private:
    QString m_text;
    QString m_host;
    StatusSpec m_statuses;
};

/// Returns the record as the checks made it.
RowRecord withoutReview(RowRecord record);
/// Applies the decision and the rules in place of any earlier ones. The facts never change.
RowRecord reviewed(RowRecord record, const Decision &decision, const QList<AcceptRule> &rules);

inline bool isAccepted(const RowRecord &record)
{
    return record.review && record.review->isAccepted;
}

inline Decision decisionOn(const RowRecord &record)
{
    return record.review ? record.review->decision : Decision();
}

} // namespace batchfetch
