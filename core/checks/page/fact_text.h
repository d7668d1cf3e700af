#pragma once

#include <QString>

namespace batchfetch {

/// Gathers one fact of a page: each run of white space becomes one space, and it is cut at 1,000 characters.
class FactText {
public:
    static QString of(QStringView text);

    void add(QStringView text);
    [[nodiscard]] bool isEmpty() const { return m_text.isEmpty(); }
    /// With marks for control characters.
    [[nodiscard]] QString text() const;

private:
    QString m_text;
    int m_characters = 0;
    bool m_owesSpace = false;
};

} // namespace batchfetch
