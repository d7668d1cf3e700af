#pragma once

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/document/clipboard.h"
#include "lists/list_reader.h"
#include "moves.h"
#include "runs/run_rows.h"

namespace batchfetch::test {

/// Processes arbitrary bytes as a dry run would. The first byte chooses the options. Returns false if a row
/// can neither be sent nor has a message, or if an update makes a change that it does not count.
inline bool exerciseReader(const QByteArray &bytes)
{
    const int choice = bytes.isEmpty() ? 0 : bytes.front();
    ListOptions options;
    options.fileName = (choice & 1) != 0 ? "list.csv" : "";
    if (constexpr std::array names{"a.md", "a.rst", "a.adoc", "a.xml"}; (choice & 64) != 0)
        options.fileName = names[choice >> 3 & 3];
    options.pathInFolder = (choice & 72) == 8 ? "sub/a" : "";
    options.baseUrl = (choice & 2) != 0 ? "https://base.test" : "";
    options.expectUrlColumn = (choice & 4) != 0 ? "2" : "";
    const auto text = decodeList(bytes.mid(1));
    const auto list = text ? readList(text->text, options) : text.problem();
    if (!list)
        return !list.problem().message.isEmpty();
    maskPasswords(text->text);
    textToPaste(text->text.left(20), text->text);
    const RunRows rows(std::make_shared<RunList>(*list));
    for (qsizetype i = 0; i < list->rows.size(); ++i) {
        const PlannedRequest row = *rows.at(i).plan;
        const bool scheduled = !hostOf(list->rows[i].url).isEmpty();
        if (scheduled ? !startsWithHttp(row.url) : row.message.isEmpty() || !row.url.isEmpty())
            return false;
    }
    const TextUpdate update = updateAllRows(text->text, options);
    const qsizetype replaced = update.replaced.count(true);
    return replaced <= update.moved && (replaced > 0 || update.text == text->text);
}

} // namespace batchfetch::test
