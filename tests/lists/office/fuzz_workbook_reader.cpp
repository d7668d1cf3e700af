#include "exercise_workbook.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    if (!batchfetch::test::exerciseWorkbookReader(QByteArray(data, qsizetype(size))))
        std::abort();
    return 0;
}
