#include "runs/settings/settings.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QLocale>

namespace batchfetch {

StoredSettings StoredSettings::of(const Settings &typed)
{
    StoredSettings stored{withoutSecrets(typed), {}};
    // A run file from someone else must not decide where files are written, or which cookies are sent.
    for (const char *name : {"save-bodies", "screenshots", "cookies"})
        stored.values.remove(QLatin1String(name));
    for (const auto &[name, values] : typed.asKeyValueRange()) {
        if (stored.values.value(name) != values)
            stored.secrets.append(name);
    }
    // Nor must it name a program to run. Any browser can finish the run, so this one is not asked for again.
    stored.values.remove(QStringLiteral("browser-path"));
    // The run may be resumed from another working directory.
    for (const Setting &setting : allSettings()) {
        if (setting.kind == Setting::Kind::File && stored.values.contains(setting.name)) {
            for (QString &path : stored.values[setting.name])
                path = QDir::current().absoluteFilePath(path);
        }
    }
    return stored;
}

std::optional<Problem> StoredSettings::checkSecrets(const Settings &given, Naming naming) const
{
    QStringList missing;
    for (const QString &name : secrets) {
        // The stored proxy URL, which lacks its credentials, does not count.
        if (!given.contains(name) || given.value(name) == values.value(name)) {
            const QString shown = excerpt(nameOf(name, naming), 40);
            missing.append(values.contains(name) ? Text::tr("a name and password in %1").arg(shown) : shown);
        }
    }
    if (missing.isEmpty())
        return std::nullopt;
    return Problem{(missing.size() == 1
                        ? Text::tr("This run used %1, which is not stored. Give it again.")
                        : Text::tr("This run used %1, which are not stored. Give them again."))
                       .arg(QLocale(QLocale::English).createSeparatedList(missing))};
}

Fallible<Settings> StoredSettings::under(const Settings &given, Naming naming) const
{
    if (const QString name = unknownSettingIn(values.keys() + secrets); !name.isEmpty())
        return Problem{Text::tr("This run used --%1, which needs a newer release of BatchFetch.")
                           .arg(excerpt(name, 40))};
    if (auto problem = checkSecrets(given, naming))
        return *problem;
    return overlay(values, given);
}

QString describe(const Settings &settings, Naming naming)
{
    QStringList parts;
    for (const Setting &setting : allSettings()) {
        for (const QString &value : settings.value(setting.name))
            parts.append(QString(nameOf(setting.name, naming) + u' ' + excerpt(value)).trimmed());
    }
    return parts.join(u", ");
}

QJsonObject toJson(const Settings &settings)
{
    QJsonObject json;
    for (const auto &[name, values] : settings.asKeyValueRange())
        json.insert(name, QJsonArray::fromStringList(values));
    return json;
}

Settings settingsFromJson(const QJsonObject &json)
{
    Settings settings;
    const QVariantMap map = json.toVariantMap();
    for (const auto &[name, values] : map.asKeyValueRange())
        settings.insert(name, values.toStringList());
    return settings;
}

} // namespace batchfetch
