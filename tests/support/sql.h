#pragma once

#include "runs/store/database.h"

namespace batchfetch::test {

/// Runs one statement as another program would. Each row is its first `width` values, with commas between.
inline QStringList runSql(const QString &path, const QString &sql, int width = 1)
{
    Database database({path, path}, Database::Access::Write);
    QStringList rows;
    const auto problem = database.attempt([&] {
        Statement statement(database, sql);
        for (statement.run(); statement.next();) {
            QStringList cells;
            for (int column = 0; column < width; ++column)
                cells.append(statement.text(column));
            rows.append(cells.join(','));
        }
    });
    return problem ? QStringList{problem->message} : rows;
}

} // namespace batchfetch::test
