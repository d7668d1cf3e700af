#include "checks/browser/settling.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

constexpr qsizetype longTextLength = 1000;

} // namespace

Glance Glance::of(const QJsonObject &seen)
{
    return {seen[u"title"].toString(), seen[u"text"].toString(), seen[u"hasMedia"].toBool(),
            seen[u"hasScripts"].toBool()};
}

bool Glance::isPlaceholder() const
{
    static const QRegularExpression loading(
        QStringLiteral(
            R"(\A(\W*(loading|please wait|one moment|wird geladen|lädt|laden|chargement|cargando|caricamento|carregando))+\W*\z)"),
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    return hasScripts && (text.isEmpty() ? !hasMedia : loading.match(text).hasMatch());
}

/// Bot checks answer with these statuses, and wait for up to five seconds.
Glance::Time Glance::patienceForTimers(int status) const
{
    if (text.size() >= longTextLength)
        return 1s;
    return status == 403 || status == 429 || status == 503 || isPlaceholder() ? 6500ms : 3500ms;
}

Glance::Time Glance::patienceForWork(int status) const
{
    return text.size() >= longTextLength ? 0s : patienceForTimers(status);
}

Glance::Time Glance::patience() const
{
    return isPlaceholder() ? 1500ms : 0s;
}

} // namespace batchfetch
