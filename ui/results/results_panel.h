#pragma once

#include "results/arranged_model.h"

#include <QWidget>

class QSplitter;
class QToolButton;

namespace batchfetch::ui {

class DetailsPane;
class FilterBar;
class ResultsView;

/// The filters, the table and the details of the selected row.
class ResultsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ResultsPanel(ResultsModel &results, QWidget *parent = nullptr);

    [[nodiscard]] ResultsView &view() const { return *m_view; }
    [[nodiscard]] FilterBar &filterBar() const { return *m_filterBar; }
    [[nodiscard]] QSplitter &splitter() const { return *m_splitter; }
    [[nodiscard]] const ArrangedModel &arranged() const { return *m_arranged; }
    void toggleDetails() { setDetailsWanted(!m_detailsWanted); }

Q_SIGNALS:
    /// The filter, the order, the rows that are shown or the selection.
    void changed();

private:
    void setDetailsWanted(bool wanted);
    void refresh();

    ResultsModel &m_results;
    ArrangedModel *m_arranged;
    FilterBar *m_filterBar;
    QToolButton *m_inputOrder;
    QSplitter *m_splitter;
    ResultsView *m_view;
    DetailsPane *m_details;
    bool m_detailsWanted = true;
};

} // namespace batchfetch::ui
