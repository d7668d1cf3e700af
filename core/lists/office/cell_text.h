#pragma once

#include <QString>

/// Converts between the values stored in a workbook and text.
namespace batchfetch {

/// The way in which a number format displays a number.
enum class NumberKind : char { Plain, Date, TimeOfDay, Duration };

struct NumberFormat {
    NumberKind kind = NumberKind::Plain;
    /// The number of digits that a format such as 00000 pads an integer to, or 0.
    int paddedWidth = 0;
};

NumberKind kindOfBuiltInFormat(int id);
/// Interprets a format code such as "yyyy-mm-dd" or "00000".
NumberFormat parseNumberFormat(QStringView code);

/// Returns true for a decimal number as textOfNumber() writes it, and false for 007, 1.50 or 1e3.
bool isPlainNumber(QStringView text);
/// Formats a number to 15 digits, as Excel does. A date is stored as days since 1900 or 1904.
QString textOfNumber(QStringView stored, NumberFormat format, bool countsFrom1904);
/// Formats a date that is stored in ISO 8601.
QString textOfIsoDate(const QString &stored);

/// Returns the URL in HYPERLINK("URL", …) if the first argument is a string literal.
QString literalLinkOf(const QString &formula);

/// Decodes escapes such as _x000D_.
QString unescapedCellText(QString stored);
/// Escapes the characters that XML cannot contain, and truncates the text to the size of a cell. With
/// `escapesFirst`, the first character is always escaped.
QString escapedCellText(const QString &text, bool escapesFirst = false);

} // namespace batchfetch
