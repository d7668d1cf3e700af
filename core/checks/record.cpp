#include "checks/record.h"

#include "base/masking.h"

namespace batchfetch {

void maskSecrets(RowRecord &record)
{
    maskSecrets(record.facts);
    record.judgement.message = maskedText(record.judgement.message);
    if (!record.page)
        return;
    PageFacts page = *record.page;
    for (QString *text : {&page.title, &page.h1, &page.description, &page.canonical})
        *text = maskedText(*text);
    if (page != *record.page)
        record.page = std::make_shared<PageFacts>(std::move(page));
}

} // namespace batchfetch
