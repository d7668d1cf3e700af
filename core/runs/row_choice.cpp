#include "runs/row_choice.h"

namespace batchfetch {

Fallible<RowChoice> RowChoice::parse(const QString &names, Among among)
{
    QStringList known;
    for (const Verdict verdict : allVerdicts)
        known.append(verdictName(verdict));
    const qsizetype firstChange = known.size();
    if (among == Among::VerdictsAndChanges) {
        for (const Change change : allChanges)
            known.append(changeName(change));
    }

    RowChoice choice;
    for (const QStringView name : names.tokenize(u',')) {
        const qsizetype place = known.indexOf(name.trimmed().toString().toLower());
        if (place < 0) {
            return Problem{
                Text::tr("does not take “%1”; choose from: %2").arg(excerpt(name, 40), known.join(u", "))};
        }
        if (place < firstChange)
            choice.verdicts.append(allVerdicts.at(place));
        else
            choice.changes.append(allChanges.at(place - firstChange));
    }
    return choice;
}

bool RowChoice::has(const Row &row) const
{
    return row.record && has(RowDigest{row.record->judgement.verdict, changeOf(row)});
}

bool RowChoice::hasAnyOf(const Tally &tally) const
{
    const auto occurs = [&](auto kind) { return tally.count(kind) > 0; };
    return std::any_of(verdicts.begin(), verdicts.end(), occurs) ||
           std::any_of(changes.begin(), changes.end(), occurs);
}

} // namespace batchfetch
