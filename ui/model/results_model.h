#pragma once

#include "job/tally.h"
#include "model/result_table.h"

#include <QAbstractTableModel>
#include <QSet>
#include <QTimer>

namespace batchfetch::ui {

/// The span that the timeline draws. Runs that fetch rows again continue it.
struct TimeAxis {
    std::chrono::milliseconds now{0};
    std::optional<std::chrono::milliseconds> deadline;

    /// Reaches the deadline, unless that is so far off that it would squash every bar.
    [[nodiscard]] std::chrono::milliseconds end() const;
};

/// Row i is input i. All rows exist from the start, and changes are announced together on a short timer.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// Kept bodies are taken from `bodyAllowance`, and given back when their rows go.
    explicit ResultsModel(qint64 &bodyAllowance, QObject *parent = nullptr);
    ~ResultsModel() override;

    void setList(std::shared_ptr<const UrlList> list, Phase phase);
    void setWaiting(qsizetype row);
    void setRunning(qsizetype row, std::chrono::milliseconds at);
    void setResult(FetchResult result);
    void setTimeAxis(TimeAxis axis);
    /// Announces pending changes now.
    void flush();

    [[nodiscard]] const ResultTable &table() const { return m_table; }
    [[nodiscard]] const Tally &tally() const { return m_tally; }
    [[nodiscard]] TimeAxis timeAxis() const { return m_axis; }

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    RowState &change(qsizetype row, Phase phase);
    void keepBody(QByteArray &body);
    void shareRepeats(QList<Header> &headers);
    void releaseBodies(qint64 bytes);

    ResultTable m_table;
    Tally m_tally;
    TimeAxis m_axis;
    qint64 &m_bodyAllowance;
    qint64 m_bodyBytes = 0;
    QSet<QByteArray> m_headerTexts;
    QTimer m_flushTimer;
    std::optional<std::pair<int, int>> m_changedRows;
};

} // namespace batchfetch::ui
