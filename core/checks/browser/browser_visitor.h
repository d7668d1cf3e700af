#pragma once

#include "checks/checks.h"
#include "fetch/visitor.h"

namespace batchfetch {

/// Makes the visitor that loads a batch's pages in a headless browser. It starts the browser for the first
/// visit, and again if it dies.
VisitorFactory browserVisitorFor(const Checks &checks);

} // namespace batchfetch
