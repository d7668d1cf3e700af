#pragma once

#include <QString>

namespace batchfetch {

/// What follows the host, made fit for QUrl: no fragment, dot segments or stray percent signs. Repairs that a
/// person would want to know about are added to `repairs`.
QString repairPathAndQuery(QStringView typed, QString &repairs);

/// A % that starts no escape becomes %25. Left to Qt, one stray % spoils every escape beside it.
QByteArray encodeStrayPercents(const QByteArray &text);

} // namespace batchfetch
