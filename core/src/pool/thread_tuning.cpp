#include "pool/thread_tuning.h"

#ifdef __linux__
#include <sched.h>
#endif

namespace batchfetch {

void favourThroughput()
{
#ifdef __linux__
    const sched_param parameters{};
    if (sched_getscheduler(0) == SCHED_OTHER)
        sched_setscheduler(0, SCHED_BATCH, &parameters);
#endif
}

} // namespace batchfetch
