#pragma once

#include <QString>

/// What the values in a workbook come to as text.
namespace batchfetch {

/// What a number format makes of a number.
enum class NumberKind : char { Plain, Date, TimeOfDay, Duration };

struct NumberFormat {
    NumberKind kind = NumberKind::Plain;
    /// See paddedWidthOf().
    int paddedWidth = 0;
};

NumberKind kindOfBuiltInFormat(int id);
NumberKind kindOfFormat(QStringView code);
/// The digits that a format such as 00000 pads a whole number to. 0 for any other format.
int paddedWidthOf(QStringView code);
/// `number` is what textOfNumber() has made of a plain one.
QString paddedWithZeros(const QString &number, int width);

/// Whether it is a decimal number as textOfNumber() writes one: not 007, 1.50 or 1e3.
bool isPlainNumber(QStringView text);
/// To 15 digits, as Excel has it. A date counts days from 1900, or from 1904.
QString textOfNumber(QStringView stored, NumberKind kind, bool countsFrom1904);
/// For a cell that holds its date in ISO 8601.
QString textOfIsoDate(const QString &stored);

/// The address in HYPERLINK("address", …), if that is the whole of its first argument.
QString literalLinkOf(const QString &formula);

/// Undoes the escapes such as _x000D_.
QString unescapedCellText(QString stored);
/// With those escapes for what XML cannot hold, and cut to what a cell can.
/// `escapesFirst` writes the first character as one too.
QString escapedCellText(const QString &text, bool escapesFirst = false);

} // namespace batchfetch
