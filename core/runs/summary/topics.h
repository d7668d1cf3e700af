#pragma once

#include "runs/summary/tally.h"

namespace batchfetch {

/// How a summary speaks of the rows with one cause. A status is split by what there is to do about it.
struct TopicText {
    /// A cause's code, or a name for a part of one.
    const char *key = nullptr;
    /// With %1 for the count: of hosts if `isOfHosts`, and else of rows.
    QString one;
    QString many;
    QString advice;
    bool isOfHosts = false;
};

/// By Topic.
const QList<TopicText> &allTopics();

/// noTopic for a row that is ok or skipped.
Topic findTopic(const RowRecord &record);
/// That its pages were not checked matters more than why it could not be read.
Topic topicOfUnreadSitemap();
/// Also for a row that has no record.
Topic topicOf(const RowDigest &row);

} // namespace batchfetch
