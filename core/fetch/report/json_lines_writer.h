#pragma once

#include "fetch/report/writer.h"

namespace batchfetch {

/// One JSON object a row, with its keys in the order of the columns.
class JsonLinesWriter : public Writer {
public:
    using Writer::Writer;

    bool add(const Row &row) override;
};

} // namespace batchfetch
