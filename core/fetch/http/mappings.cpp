#include "fetch/http/mappings.h"

#include "base/text.h"
#include "base/url/host.h"
#include "base/url/password.h"

#include <algorithm>

namespace batchfetch {
namespace {

/// Removes and returns the text before the first colon outside brackets, if there is such a colon.
std::optional<QString> takeField(QString &text)
{
    const qsizetype colon = text.indexOf(u':', text.startsWith(u'[') ? text.indexOf(u']') + 1 : 0);
    if (colon < 0)
        return std::nullopt;
    const QString field = text.first(colon);
    text.remove(0, colon + 1);
    return field;
}

bool readHost(const std::optional<QString> &field, QString &host)
{
    host = canonicalHost(field.value_or(QString()));
    return field && (field->isEmpty() || !host.isEmpty());
}

bool readPort(const std::optional<QString> &field, quint16 &port)
{
    port = field ? field->toUShort() : 0;
    return field && std::all_of(field->begin(), field->end(), isAsciiDigit) && (field->isEmpty() || port > 0);
}

bool readAddresses(const QString &list, QList<QHostAddress> &addresses)
{
    const QStringList texts = list.split(u',');
    for (QString text : texts) {
        if (text.startsWith(u'[') && text.endsWith(u']'))
            text = text.sliced(1).chopped(1);
        // QHostAddress would also take "127.1", and a port alone.
        if (!isIpAddress(text) || addresses.emplaceBack(text).isNull())
            return false;
    }
    return true;
}

QStringView siteName(QStringView host)
{
    return withoutFinalDot(withoutWww(host));
}

/// Spells a mapping from the host and port of `url` to the target of `mapping`.
QString mappingLike(const Mapping &mapping, const WebUrl &url)
{
    const QString from = inBracketsIfIpv6(url.host) + u':' + QString::number(url.effectivePort()) + u':';
    const Destination &target = mapping.target;
    if (!target.addresses.isEmpty())
        return from + inBracketsIfIpv6(target.addresses.first().toString());
    // The target's port for another scheme cannot be guessed.
    const bool keepsPort = mapping.port == 0 || mapping.port == url.effectivePort();
    const QString port = keepsPort ? QString::number(target.port) : QStringLiteral("PORT");
    return from + inBracketsIfIpv6(target.name) + u':' + (target.port == 0 ? QString() : port);
}

const Mapping *firstMatch(const QList<Mapping> &mappings, const QString &host, quint16 port)
{
    const auto found = std::ranges::find_if(mappings, [&](const Mapping &mapping) {
        return (mapping.host.isEmpty() || withoutFinalDot(mapping.host) == withoutFinalDot(host)) &&
               (mapping.port == 0 || mapping.port == port);
    });
    return found == mappings.end() ? nullptr : &*found;
}

/// Whether they differ only in a "www." before the host.
bool areTwins(const Mapping &a, const Mapping &b)
{
    return a.host != b.host && siteName(a.host) == siteName(b.host) && a.port == b.port &&
           a.target.name == b.target.name;
}

} // namespace

Fallible<Mapping> Mapping::parseResolve(const QString &text)
{
    Mapping mapping{text};
    // curl allows a + before an entry that may expire.
    QString rest = text.trimmed().mid(text.trimmed().startsWith(u'+') ? 1 : 0);
    const auto host = takeField(rest);
    if ((host == u"*" || (readHost(host, mapping.host) && !mapping.host.isEmpty())) &&
        readPort(takeField(rest), mapping.port) && mapping.port > 0 &&
        readAddresses(rest, mapping.target.addresses))
        return mapping;
    return Problem{
        Text::tr("must look like HOST:PORT:ADDRESS, such as www.example.com:443:192.0.2.7, not “%1”")
            .arg(excerpt(text, 80))};
}

Fallible<Mapping> Mapping::parseConnectTo(const QString &text)
{
    Mapping mapping{text};
    // Unlike curl, we accept * for any host here too.
    QString rest = text.trimmed().mid(text.trimmed().startsWith(u"*:") ? 1 : 0);
    if (readHost(takeField(rest), mapping.host) && readPort(takeField(rest), mapping.port) &&
        readHost(takeField(rest), mapping.target.name) && readPort(rest, mapping.target.port))
        return mapping;
    return Problem{Text::tr("must look like HOST:PORT:OTHER_HOST:OTHER_PORT, such as "
                            "www.example.com:443:staging.example.com:8443, not “%1”")
                       .arg(excerpt(text, 80))};
}

Fallible<QStringList> stagingMappings(const QString &text)
{
    const QString host = namedHost(text.section(u'=', 0, 0).trimmed());
    const QString address = text.section(u'=', 1).trimmed();
    const QString target = namedHost(address);
    if (host.isEmpty() || target.isEmpty()) {
        return Problem{Text::tr("needs the site's host and the staging server's address, such as "
                                "example.com=192.0.2.7, not “%1”")
                           .arg(excerpt(displayUrl(text), 80))};
    }
    const int port =
        !QHostAddress(address).isNull()
            ? 0
            : QUrl(startsWithHttp(address) ? address : QString(QLatin1String("//") + address)).port();
    const QString to =
        QStringLiteral("::%1:%2").arg(inBracketsIfIpv6(target), port > 0 ? QString::number(port) : QString());
    if (isIpAddress(host))
        return QStringList{inBracketsIfIpv6(host) + to};
    const QString site = siteName(host).toString();
    return QStringList{site + to, QLatin1String("www.") + site + to};
}

Mappings::Mappings(const QStringList &resolve, const QStringList &connectTo) : m_unused(resolve + connectTo)
{
    m_unused.removeDuplicates();
    // A later entry overrides an earlier one, and an entry for a name overrides a wildcard.
    for (const QString &text : resolve) {
        if (const auto mapping = Mapping::parseResolve(text))
            m_resolve.prepend(*mapping);
    }
    std::stable_partition(m_resolve.begin(), m_resolve.end(),
                          [](const Mapping &mapping) { return !mapping.host.isEmpty(); });
    for (const QString &text : connectTo) {
        if (const auto mapping = Mapping::parseConnectTo(text))
            m_connectTo.append(*mapping);
    }
}

std::optional<Destination> Mappings::apply(const WebUrl &url)
{
    QString host = url.host;
    auto port = static_cast<quint16>(url.effectivePort());
    const Mapping *diversion = firstMatch(m_connectTo, host, port);
    if (diversion) {
        noteUse(*diversion);
        host = diversion->target.name.isEmpty() ? host : diversion->target.name;
        port = diversion->target.port == 0 ? port : diversion->target.port;
    }
    if (const Mapping *pin = firstMatch(m_resolve, host, port)) {
        m_unused.removeOne(pin->text);
        return Destination{{}, pin->target.addresses, port};
    }
    return diversion ? std::optional(destinationOf(host, port)) : std::nullopt;
}

/// The same mapping with or without "www." is a precaution, and no sign of a typo if it stays unused.
void Mappings::noteUse(const Mapping &diversion)
{
    if (!m_unused.contains(diversion.text))
        return;
    for (const Mapping &other : std::as_const(m_connectTo)) {
        if (areTwins(other, diversion) || &other == &diversion)
            m_unused.removeOne(other.text);
    }
}

QStringList Mappings::unused() const
{
    QStringList texts = m_unused;
    for (const Mapping &mapping : m_connectTo) {
        const qsizetype position = texts.indexOf(mapping.text);
        if (position < 0 || mapping.port != 0 ||
            std::ranges::none_of(m_connectTo, std::bind_front(areTwins, mapping)))
            continue;
        const Destination &target = mapping.target;
        texts[position] = siteName(mapping.host).toString() + u'=' + inBracketsIfIpv6(target.name) +
                          (target.port == 0 ? QString() : u':' + QString::number(target.port));
    }
    texts.removeDuplicates();
    return texts;
}

QString Mappings::missingFor(const WebUrl &url) const
{
    const Mapping *nearest = nullptr;
    for (const QList<Mapping> *mappings : {&m_connectTo, &m_resolve}) {
        for (const Mapping &mapping : *mappings) {
            const bool isOfSite = mapping.host.isEmpty() || siteName(mapping.host) == siteName(url.host);
            if (isOfSite && (!nearest || mapping.port == url.effectivePort()))
                nearest = &mapping;
        }
    }
    return nearest ? mappingLike(*nearest, url) : QString();
}

Destination destinationOf(const QString &host, int port)
{
    if (isIpAddress(host))
        return {{}, {QHostAddress(QUrl::fromPercentEncoding(host.toLatin1()))}, static_cast<quint16>(port)};
    return {host, {}, static_cast<quint16>(port)};
}

} // namespace batchfetch
