#pragma once

#include <QIODevice>

#include <memory>

namespace batchfetch {

/// Passes XML on to QXmlStreamReader, and ends it at what would keep that busy for hours within one token: a
/// tag with very many attributes, or entities that are made of entities.
class XmlGuard : public QIODevice {
public:
    /// No entity may be declared in it.
    explicit XmlGuard(std::unique_ptr<QIODevice> source);
    /// As UTF-8. It may declare entities of plain text. `text` must outlive the guard.
    explicit XmlGuard(QStringView text);

    [[nodiscard]] bool isSequential() const override { return true; }
    /// A sentence, or empty.
    [[nodiscard]] const QString &refusal() const { return m_refusal; }

protected:
    qint64 readData(char *data, qint64 most) override;
    qint64 writeData(const char * /*data*/, qint64 /*size*/) override { return -1; }

private:
    void watchTag(char c);

    std::unique_ptr<QIODevice> m_source;
    bool m_allowsEntities = false;
    bool m_isInTag = false;
    char m_openQuote = 0;
    int m_attributes = 0;
    /// How far the tag matches the start of an entity's declaration, or -1.
    int m_ofDeclaration = -1;
    QString m_refusal;
};

/// Past any XML declaration, comments and other instructions at its start.
QStringView fromFirstTag(QStringView text);

} // namespace batchfetch
