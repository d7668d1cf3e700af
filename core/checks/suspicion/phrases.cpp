#include "checks/suspicion/phrases.h"

#include <QFile>

/// A static library has to ask for its resources, and Qt requires that to be done outside any namespace.
static void registerPhrasesResource()
{
    Q_INIT_RESOURCE(phrases);
}

namespace batchfetch {
namespace {

QString withoutAccents(const QString &text)
{
    QString plain = text.normalized(QString::NormalizationForm_KD);
    // These are the Latin, Greek, Cyrillic and Arabic diacritics, which writers often leave out.
    plain.removeIf(
        [](QChar c) { return (c >= u'\u0300' && c <= u'\u036f') || (c >= u'\u064b' && c <= u'\u0655'); });
    return normalised(plain.normalized(QString::NormalizationForm_C));
}

/// Returns the lines of each section, with every <name> expanded.
QHash<QString, QStringList> readSections()
{
    registerPhrasesResource();
    QFile file(QStringLiteral(":/batchfetch/suspicion/phrases.txt"));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        qFatal("phrases.txt is not linked into this program");
    const QRegularExpression heading(QStringLiteral(R"(\A\[([a-z0-9.-]+)\]\z)"));
    const QRegularExpression definition(QStringLiteral(R"(\A(<\w+>) = (.*))"));
    QHash<QString, QStringList> sections;
    QList<std::pair<QString, QString>> parts;
    QString section;
    for (QString &line : QString::fromUtf8(file.readAll()).split(u'\n', Qt::SkipEmptyParts)) {
        for (const auto &[name, meaning] : std::as_const(parts))
            line.replace(name, meaning);
        if (const auto start = heading.match(line); start.hasMatch())
            section = start.captured(1);
        else if (const auto part = definition.match(line); part.hasMatch())
            parts.append({part.captured(1), part.captured(2)});
        else if (!line.startsWith(u'#'))
            sections[section].append(line);
    }
    return sections;
}

QString anyOf(const QStringList &lines)
{
    // Capturing groups would only cost time and memory.
    return QLatin1String("(?n:") + lines.join(u'|') + u')';
}

} // namespace

const QHash<QString, Phrases> &Phrases::all()
{
    static const QHash<QString, Phrases> known = [] {
        const QHash<QString, QStringList> sections = readSections();
        const QString filler = withoutAccents(anyOf(sections[QStringLiteral("filler")]));
        QHash<QString, Phrases> phrases;
        for (const auto &[name, lines] : sections.asKeyValueRange()) {
            QString pattern = anyOf(lines);
            QRegularExpression::PatternOptions options = QRegularExpression::UseUnicodePropertiesOption;
            if (name == u"about")
                pattern = QStringLiteral(R"(\b%1\b)").arg(withoutAccents(pattern));
            else if (name == u"filler")
                pattern = QStringLiteral(R"(\A(?:%1 ?)+\z)").arg(filler);
            else if (name.endsWith(u"heading"))
                pattern = QStringLiteral(R"(\A(?:%1 ?)*%2(?: ?%1)*\z)").arg(filler, withoutAccents(pattern));
            // The text is in lower case already. Trying only the starts of words halves the time in patterns.
            else if (name.endsWith(u".text"))
                pattern.prepend(QLatin1String("(?<![a-z])"));
            else
                options |= QRegularExpression::CaseInsensitiveOption;
            phrases[name].m_expression.emplace(pattern, options);
        }
        return phrases;
    }();
    return known;
}

const Phrases &Phrases::named(const QString &section)
{
    static const Phrases none;
    const auto found = all().find(section);
    return found == all().end() ? none : *found;
}

QStringList Phrases::errors()
{
    QStringList errors;
    for (const auto &[name, phrases] : all().asKeyValueRange()) {
        if (!phrases.m_expression->isValid())
            errors.append(name + u' ' + phrases.m_expression->errorString());
    }
    return errors;
}

QString Phrases::findIn(const QString &text) const
{
    return m_expression ? m_expression->match(text).captured() : QString();
}

QString plainWords(QString heading)
{
    static const QRegularExpression domain(
        QStringLiteral(R"((?<![a-z0-9-])(?:[a-z0-9-]++\.)+[a-z]{2,}+(?![0-9-]))"));
    heading = withoutAccents(heading).replace(domain, QStringLiteral(" somedomain "));
    heading.removeIf([](QChar c) { return c == u'\'' || c == u'`'; });
    for (QChar &c : heading) {
        if (!c.isLetterOrNumber() && !c.isMark())
            c = u' ';
    }
    return heading.simplified();
}

} // namespace batchfetch
