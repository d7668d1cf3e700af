#include "read_page.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    if (!batchfetch::test::exercisePageReader(QByteArray(data, qsizetype(size))))
        std::abort();
    return 0;
}
