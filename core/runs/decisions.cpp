#include "runs/decisions.h"

#include "base/masking.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "runs/compare/row_matcher.h"
#include "runs/store/run_store.h"
#include "runs/store/run_writer.h"
#include "runs/store/tables.h"

namespace batchfetch {
namespace {

/// Reviews the records of the rows that have one of the URLs in `decisions`, and returns how many.
qsizetype reviewRecords(Database &database, RunData &run, const Decisions &decisions)
{
    const int number = run.info.number;
    QList<qsizetype> indexes;
    forEachUrl(database, number, [&](qsizetype index, const QString &url) {
        if (index >= 0 && index < run.info.rows && run.digests.recorded.testBit(index) &&
            decisions.contains(keyOfUrl(url)))
            indexes.append(index);
    });
    const QList<AcceptRule> rules = acceptRulesIn(run.info.settings.values);
    for (qsizetype first = 0; first < indexes.size(); first += RunRows::rowsPerRead) {
        const QList<RowRange> ranges = rangesOf(indexes.mid(first, RunRows::rowsPerRead));
        QHash<qsizetype, Row> listed;
        forEachListedRow(database, number, ranges, [&](const Row &row) { listed.insert(row.index, row); });
        QList<std::shared_ptr<const RowRecord>> records;
        forEachRecord(database, number, ranges, [&](const RowRecord &record) {
            const Row &row = listed[record.facts.index];
            records.append(std::make_shared<RowRecord>(
                reviewed(record, decisions.value(keyOfUrl(row.fetchUrl)), rules)));
            run.noteRecord(*records.last(), row.previous, row.sitemap);
        });
        writeRecords(database, number, records);
    }
    regroupMergedMoves(run.digests.rows);
    return indexes.size();
}

/// Without --auth-host, a run sends its secrets to the only host of its list, or to its sitemaps' origins.
bool isTrustedWithSecrets(const WebUrl &url, const RunRows &run, const Row &row)
{
    const QStringList &sitemaps = run.info().layout.sitemaps;
    const auto hasItsOrigin = [&](const QString &address) {
        const auto named = parseUrl(address);
        return named && named->origin() == url.origin();
    };
    if (!sitemaps.isEmpty())
        return std::ranges::any_of(sitemaps, hasItsOrigin);
    const StoredSettings &used = run.info().settings;
    const bool wasSentToRow = !used.values.contains(QStringLiteral("auth-host")) &&
                              (used.secrets.contains(u"user") || used.secrets.contains(u"header"));
    return wasSentToRow && hostOf(row.fetchUrl) == url.host;
}

} // namespace

DecisionEdit accepting()
{
    return [](Decision &decision, const RowRecord &record) {
        const auto result = AcceptedResult::of(record);
        if (!result)
            return;
        decision.accepted = result;
        if (decision.replacement.url.isEmpty() && isPermanentRedirect(record) && hasLastingTarget(record))
            decision.replacement = {linkTo(redirectTarget(record)), titleOf(record)};
    };
}

DecisionEdit replacingWith(const Replacement &replacement)
{
    return [replacement](Decision &decision, const RowRecord & /*record*/) {
        decision = {.replacement = replacement, .note = decision.note};
    };
}

DecisionEdit choosing(const QList<Move> &moves)
{
    QHash<QString, Move> byUrl;
    for (const Move &move : moves)
        byUrl.insert(move.from, move);
    return [byUrl](Decision &decision, const RowRecord &record) {
        const auto move = byUrl.constFind(record.facts.url);
        if (move == byUrl.cend())
            return;
        decision.keepsUrl = !move->isChosen;
        if (move->isChosen && !hasMaskedPassword(move->to.url))
            decision.replacement = {linkTo(move->to.url), move->to.title};
    };
}

DecisionEdit noting(const QString &note)
{
    return [text = excerpt(maskedText(note.simplified()), 1000)](
               Decision &decision, const RowRecord & /*record*/) { decision.note = text; };
}

DecisionEdit clearing()
{
    return [](Decision &decision, const RowRecord & /*record*/) { decision = {}; };
}

Fallible<Decided> decide(const RunRows &rows, const QList<qsizetype> &indexes, const DecisionEdit &edit)
{
    Decisions decisions;
    const auto problem = rows.forEach(indexes, [&](const Row &row) {
        if (!row.record || row.fetchUrl.isEmpty() || !rows.data().digests.recorded.testBit(row.index))
            return true;
        Decision decision = decisionOn(*row.record);
        edit(decision, withoutReview(*row.record));
        if (decision != decisionOn(*row.record))
            decisions.insert(keyOfUrl(row.fetchUrl), decision);
        return true;
    });
    if (problem)
        return *problem;
    return decisions.isEmpty() ? Decided{rows} : setDecisions(rows, decisions);
}

Fallible<Decided> setDecisions(const RunRows &rows, const Decisions &decisions)
{
    if (!rows.file() || rows.hasUnsavedRows())
        return Problem{
            Text::tr("Decisions are kept in the run file, but this run has not been saved in full.")};
    const auto writer = rows.file()->lockForWriting();
    if (auto problem = writer ? checkUpToDate(rows) : writer.problem())
        return *problem;

    Decided decided{rows};
    RunData &run = decided.rows.data();
    if (auto problem = (*writer)->write([&](Database &database) {
            const Decisions stored = readDecisions(database);
            for (auto each = decisions.keyBegin(); each != decisions.keyEnd(); ++each)
                decided.before.insert(*each, stored.value(*each));
            writeDecisions(database, decisions);
            decided.changedRows = reviewRecords(database, run, decisions);
            // The command marks a run as delivered without a new revision, so the clock in memory may be old.
            run.info.clock = readRunInfo(database, run.info.number).clock;
            writeRunClock(database, run.info.number, run.info.clock);
            writeDigests(database, run.info.number, run.digests);
        }))
        return *problem;
    run.store->setRevision(run.store->revision() + 1);
    return decided;
}

Fallible<RunRequest> requestForReplacement(const QString &typed, const Row &row, const RunRows &run,
                                           Settings settings, const QList<QNetworkCookie> &cookies)
{
    const QString text = trimTyped(typed).toString();
    const auto base = text.startsWith(u'/') ? parseUrl(row.fetchUrl) : Problem();
    const QString address = base ? resolveReference(*base, text) : text;
    const auto url = parseUrl(address);
    if (!url)
        return url.problem();
    if (!url->credentials.isEmpty() || maskedText(address) != address)
        return Problem{Text::tr("Passwords are never stored, so a replacement cannot have one.")};

    // What is expected of the list's rows, such as a 301, does not hold for their replacements.
    const QStringList keptChecks{QStringLiteral("inspect"), QStringLiteral("probe"),
                                 QStringLiteral("accept")};
    for (const Setting &setting : allSettings()) {
        if (setting.group == Setting::Group::Checks && !keptChecks.contains(setting.name))
            settings.remove(setting.name);
    }
    if (!settings.contains(QStringLiteral("auth-host")) && !isTrustedWithSecrets(*url, run, row)) {
        settings.remove(QStringLiteral("user"));
        settings.remove(QStringLiteral("header"));
    }
    auto parsed = RunSettings::from(settings, Naming::Labels);
    if (!parsed)
        return parsed.problem();
    parsed->addCookies(cookies);
    UrlList list;
    list.rows.append(ListRow::of(address));
    return RunRequest{.list = std::make_shared<RunList>(std::move(list)),
                      .settings = std::make_shared<RunSettings>(*parsed)};
}

Replacement replacementFrom(const Row &fetched)
{
    const RowRecord &record = *fetched.record;
    const FetchResult &facts = record.facts;
    // The first request shows whether a URL that was typed without a scheme has fallen back to http.
    const QString requested = facts.redirects.value(0, {facts.finalUrl}).url;
    return {
        linkTo(requested.isEmpty() ? fetched.fetchUrl : QString(requested + fragmentOf(fetched.fetchUrl))),
        titleOf(record), passed(record.judgement.verdict) ? QString() : record.judgement.message};
}

} // namespace batchfetch
