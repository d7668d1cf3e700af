#pragma once

#include "contenders.h"
#include "measurement.h"

namespace batchfetch::bench {

class Nginx;

struct Workload {
    QString title;
    /// The theoretical minimum time, or 0 if there is none.
    double floorSeconds = 0;
    Work work;
    /// Runs the program through `run`, checks that it did the work, and returns the measurement.
    std::function<Measurement(const std::function<Measurement()> &run)> judge;
};

inline constexpr int workloadCount = 11;

/// `number` counts from 1. The workloads need a private network with a Resolver.
Workload makeWorkload(int number, Nginx &nginx);

} // namespace batchfetch::bench
