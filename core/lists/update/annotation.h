#pragma once

#include "lists/formats/table/table.h"
#include "lists/parsed_list.h"

#include <QBitArray>

namespace batchfetch {

/// The result of one URL, for the two columns that an updated table can get.
struct LinkResult {
    Verdict verdict = Verdict::Unchecked;
    QString message{};
};

/// The keys are as in Replacements. A URL has a result for each of its rows, whose expectations may differ.
using LinkResults = QHash<QString, QList<LinkResult>>;

/// The cells of those two columns in one record.
struct Annotation {
    /// The names are not translated, because they are recognised when a list is annotated again.
    static Annotation headings() { return {QStringLiteral("Link check"), QStringLiteral("Link note")}; }

    QString check;
    QString note;
};

/// What to write into the two columns of a table or a sheet.
struct AnnotatedColumns {
    /// Returns nothing if the list is not a table. `reading` is the parsed `text`, and `replaced` has a bit
    /// for each of its rows.
    static std::optional<AnnotatedColumns> of(const QString &text, const ParsedList &reading,
                                              const LinkResults &results, const QBitArray &replaced);

    /// `text` may have other URLs than the one that was given to of(), but must have the same lines.
    [[nodiscard]] QString addTo(const QString &text) const;

    TableLayout layout;
    /// The keys are as in ListRow::line. The header is among them.
    QHash<int, Annotation> ofLine{};
    /// This is 0 if there is no header.
    int headerLine = 0;
    /// The first of the two columns if the table has them already, and otherwise -1.
    qsizetype existing = -1;
    /// The number of cells in the longest record.
    qsizetype width = 0;
    /// The number of records that are left out because those columns have something else in them.
    qsizetype occupied = 0;
};

/// Whether AnnotatedColumns::of() may accept the list.
bool mayBeAnnotated(const ListLayout &list, const ListOptions &options);

} // namespace batchfetch
