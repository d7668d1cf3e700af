#include "results/body_view.h"

#include "base/text.h"
#include "checks/page/body_text.h"
#include "common/widgets.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QImageReader>
#include <QLabel>
#include <QPlainTextEdit>
#include <QVBoxLayout>

namespace batchfetch::ui {
namespace {

QImage imageOf(const FetchResult &result)
{
    if (!result.header("content-type").toLower().startsWith("image/"))
        return {};
    QBuffer buffer;
    buffer.setData(result.body);
    buffer.open(QIODevice::ReadOnly);
    QImageReader reader(&buffer);
    // An SVG can refer to local files, and a small file can declare a huge image.
    const QSize size = reader.size();
    if (reader.format().startsWith("svg") || qint64{size.width()} * size.height() > 16'000'000)
        return {};
    return reader.read();
}

/// Breaks long lines. A minified page is a single line, which would take seconds to lay out.
QString withShortLines(QStringView text)
{
    constexpr qsizetype maxLineLength = 1000;
    QString result;
    for (QStringView line : text.tokenize(u'\n')) {
        do {
            result += printable(line.left(maxLineLength)) + u'\n';
            line = line.mid(maxLineLength);
        } while (!line.isEmpty());
    }
    return result.chopped(1);
}

} // namespace

BodyView::BodyView(QWidget *parent)
    : QWidget(parent), m_note(plainLabel(tr("About the body"))), m_text(new QPlainTextEdit),
      m_image(new QLabel)
{
    m_note->setMargin(4);
    m_text->setAccessibleName(tr("Body"));
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_image->setAccessibleName(tr("Body, an image"));
    m_image->setAlignment(Qt::AlignCenter);
    m_image->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_note);
    column->addWidget(m_text, 1);
    column->addWidget(m_image, 1);
}

void BodyView::showBody(const FetchResult &result)
{
    m_picture = imageOf(result);
    const QString text = m_picture.isNull() ? textOfBody(result) : QString();
    const bool binary = text.contains(QChar::Null);

    QString note;
    if (result.bytes == 0)
        note = tr("There is no body.");
    else if (result.body.isEmpty())
        note = tr("This body was not kept. Bodies are not saved with a run, and the window keeps only a "
                  "limited amount in memory.");
    else if (binary)
        note = tr("The body is %1 bytes that are not text.").arg(formatCount(result.bytes));
    else if (result.body.size() < result.bytes)
        note = tr("Only the first 256 KiB of %1 bytes were kept.").arg(formatCount(result.bytes));
    if (result.truncated)
        appendSentence(note, tr("Reading stopped at “Max bytes”."));
    if (!result.bodyFile.isEmpty())
        appendSentence(note, tr("Saved as %1.").arg(result.bodyFile));
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());

    m_text->setPlainText(binary ? QString() : withShortLines(text));
    m_text->setVisible(m_picture.isNull());
    m_image->setVisible(!m_picture.isNull());
    fitPicture();
}

void BodyView::resizeEvent(QResizeEvent * /*event*/)
{
    fitPicture();
}

void BodyView::fitPicture()
{
    const bool fits = m_picture.width() <= width() && m_picture.height() <= height();
    m_image->setPixmap(QPixmap::fromImage(
        fits ? m_picture : m_picture.scaled(size(), Qt::KeepAspectRatio, Qt::SmoothTransformation)));
}

} // namespace batchfetch::ui
