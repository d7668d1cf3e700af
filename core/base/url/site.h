#pragma once

#include <QString>

namespace batchfetch {

/// The registrable domain of a host: example.co.uk for www.example.co.uk, and me.github.io for itself. An IP
/// address is its own site.
QString siteOf(const QString &host);

} // namespace batchfetch
