#pragma once

#include "checks/checks.h"
#include "checks/suspicion/suspicion.h"
#include "fetch/http/inspector.h"

#include <QSet>

namespace batchfetch {

/// What was learned from a row's last response.
struct Inspection {
    /// Its markup and the start of its text have been dropped, to save memory.
    Page page;
    std::optional<Suspicion> suspicion{};
    /// Set only with Checks::probes.
    PageFingerprint fingerprint{};
};

/// Reads a batch's pages on the pool's page threads, and asks for the probes of their sites.
class PageInspector : public Inspector {
public:
    /// Whether any of the checks needs pages to be read.
    static bool isNeededFor(const Checks &checks);
    /// What a PageInspector has learned about a result, or null. It lives as long as the result's reader.
    static const Inspection *inspectionOf(const InspectedResult &result);

    PageInspector(Checks checks, ExpectationsOfRow expectationsOf);

    void warmUp() const override;
    Opened open(const Response &response) override;
    QList<FollowUp> followUpsFor(const InspectedResult &result) override;

private:
    const Checks m_checks;
    const ExpectationsOfRow m_expectationsOf;
    const QList<Pattern> m_sources;
    const QString m_probePath;
    std::shared_ptr<PageInspector> m_probeInspector;
    QSet<QString> m_probedOrigins;
};

} // namespace batchfetch
