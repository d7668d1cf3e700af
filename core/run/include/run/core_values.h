#pragma once

// The library needs these itself, for writeReport() and its messages, but does not publish them. They are
// all that the programs see of core/src. None of them can bring in more: that folder is not on the programs'
// include path.

#include "../../../src/report/change.h"
#include "../../../src/report/writer.h" // with Row, Column and Value
#include "../../../src/support/fallible.h"
#include "../../../src/support/text.h"
