#include "exercise_workbook.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    const QByteArray bytes(data, qsizetype(size));
    if (!batchfetch::test::exerciseWorkbookReader(bytes) || !batchfetch::test::exerciseDocumentReaders(bytes))
        std::abort();
    return 0;
}
