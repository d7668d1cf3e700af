#pragma once

#include "test_case.h"

#include <batchfetch/fetch_all.h>
#include <batchfetch/verdict.h>

/// Fails with the whole text, which QVERIFY(text.contains(part)) would not show.
#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString &searchedText = QString(text);                                                         \
        QVERIFY2(searchedText.contains(part), qPrintable(searchedText));                                     \
    } while (false)

namespace batchfetch::test {

inline FetchResult fetchOne(const QString &url, const FetchOptions &options = {})
{
    return fetchAll({url}, options).results.value(0);
}

/// Returns "response 200" or "timeout" as one string, so that a failure shows both parts.
inline QString ending(const FetchResult &result)
{
    return outcomeName(result.outcome) + (result.status ? ' ' + QString::number(*result.status) : QString());
}

inline QStringList endings(const QList<FetchResult> &results)
{
    QStringList all;
    for (const FetchResult &result : results)
        all.append(ending(result));
    return all;
}

/// Returns, for example, "ok" or "broken refused".
inline QString blame(const FetchResult &result)
{
    return QString(verdictName(judge(result).verdict) + ' ' + causeName(result.cause)).trimmed();
}

inline QStringList blames(const QList<FetchResult> &results)
{
    QStringList all;
    for (const FetchResult &result : results)
        all.append(blame(result));
    return all;
}

inline FetchOptions withConcurrency(int concurrency)
{
    FetchOptions options;
    options.concurrency = concurrency;
    return options;
}

} // namespace batchfetch::test
