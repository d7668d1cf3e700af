#pragma once

#include "export/formats.h"

#include <QXmlStreamWriter>

namespace batchfetch {

/// A JUnit test suite with a case for each row. The counts come first, so nothing is written until finish().
class JUnitWriter : public Writer {
public:
    /// Any `columns` become each case's output.
    using Writer::Writer;

    bool add(const Row &row) override;
    bool finish() override;

private:
    QString m_cases;
    QXmlStreamWriter m_xml{&m_cases};
    qsizetype m_tests = 0;
    qsizetype m_failures = 0;
    qsizetype m_skipped = 0;
};

} // namespace batchfetch
