#pragma once

#include "tab/command.h"
#include "tab/sitemap_reader.h"
#include "tab/tab_parts.h"

namespace batchfetch::ui {

/// The steps from a press of Fetch to a batch: a list that reads, good options, and any sitemaps.
class BatchStarter : public QObject {
    Q_OBJECT

public:
    /// `mayDiscardRun` may ask the user.
    BatchStarter(const TabParts &parts, SitemapReader &sitemaps, std::function<bool()> mayDiscardRun,
                 QObject *parent);

    [[nodiscard]] bool isBusy() const { return m_parts.runs.isBusy() || m_sitemaps.isReading(); }
    /// Command::Fetch or Command::Preview.
    void start(Command command);
    /// `rows` must rise.
    void fetchAgain(const QList<qsizetype> &rows);
    /// After a refusal there is nothing, and the user has been taken to any field that is at fault.
    std::optional<RunSettings> goodSettings();

Q_SIGNALS:
    void refused(const QString &message);
    /// Before refused().
    void listIsAtFault();
    /// A preview or the reading of sitemaps has begun. TabRuns tells of a batch.
    void begun();

private:
    void startOnceRead(Command command);
    void startOn(const std::shared_ptr<const RunList> &list, const RunSettings &settings, Command command);

    TabParts m_parts;
    SitemapReader &m_sitemaps;
    std::function<bool()> m_mayDiscardRun;
};

} // namespace batchfetch::ui
