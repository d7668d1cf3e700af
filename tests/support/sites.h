#pragma once

#include "pages.h"

namespace batchfetch::test {

/// Returns a page with a hyperlink to each target, whose text is "to" and the target.
inline Reply linking(const QStringList &targets, const QString &more = {})
{
    QString body = article() + more;
    for (const QString &target : targets)
        body += QString("<a href='%1'>to %1</a>").arg(target);
    return html(pageOf("Kettles", {}, body));
}

inline Reply heldBack(Reply reply)
{
    reply.held = true;
    return reply;
}

} // namespace batchfetch::test
