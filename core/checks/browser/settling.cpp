#include "checks/browser/settling.h"

#include "base/cause.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

constexpr qsizetype longTextLength = 1000;

QRegularExpression withLoadingWord(const QString &pattern)
{
    constexpr QStringView words = u"(loading|please wait|one moment|wird geladen|lädt|laden|"
                                  u"chargement|cargando|caricamento|carregando)";
    return QRegularExpression(pattern.arg(words), QRegularExpression::CaseInsensitiveOption |
                                                      QRegularExpression::UseUnicodePropertiesOption);
}

} // namespace

Glance Glance::of(const QJsonObject &seen)
{
    return {seen[u"title"].toString(), seen[u"text"].toString(), seen[u"hasMedia"].toBool(),
            seen[u"hasScripts"].toBool()};
}

bool Glance::isPlaceholder() const
{
    static const QRegularExpression onlyLoading = withLoadingWord(QStringLiteral(R"(\A(\W*%1)+\W*\z)"));
    return hasScripts && (text.isEmpty() ? !hasMedia : text.contains(onlyLoading));
}

bool Glance::seemsToLoad() const
{
    static const QRegularExpression loading = withLoadingWord(QStringLiteral(R"(%1[^.…]{0,20}(\.\.\.|…))"));
    return isPlaceholder() || (text.size() < longTextLength && text.contains(loading));
}

/// Bot checks answer with these statuses, and wait for up to five seconds.
Glance::Time Glance::patienceForTimers(int status) const
{
    if (text.size() >= longTextLength || isBrokenStatus(status))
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
