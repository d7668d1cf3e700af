#include "exercise_reader.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    if (!batchfetch::test::exerciseReader(QByteArray(data, qsizetype(size))))
        std::abort();
    return 0;
}
