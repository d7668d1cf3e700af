#pragma once

#include "contenders.h"
#include "measurement.h"

namespace batchfetch::bench {

class Nginx;

struct Workload {
    QString title;
    /// 0 where it has none.
    double floorSeconds = 0;
    Work work;
    /// Runs the program through `run`, checks that it did the work, and returns what counts.
    std::function<Measurement(const std::function<Measurement()> &run)> judge;
};

inline constexpr int workloadCount = 10;

/// `number` is from 1. It needs a private network with a Resolver.
Workload makeWorkload(int number, Nginx &nginx);

} // namespace batchfetch::bench
