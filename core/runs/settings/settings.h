#pragma once

#include "base/text.h"
#include "checks/checks.h"
#include "lists/run_list.h"

#include <batchfetch/fetch_options.h>
#include <batchfetch/problem.h>
#include <batchfetch/run_input.h>

#include <QMap>

#include <functional>

class QJsonObject;

namespace batchfetch {

inline constexpr int maxProgramConcurrency = 256;

/// One option of the two programs. The command makes a flag of it, and the window a field.
struct Setting {
    enum class Kind { Text, Password, Switch, Repeated, File, Folder };
    enum class Group { Pace, Checks, Access };

    QString name;
    Kind kind = Kind::Text;
    QString label;
    /// What the value is called in --help.
    QString valueName;
    /// What applies when it is left out, in words.
    QString fallback;
    QString help;
    /// Returns what is wrong with the value, as the end of a sentence.
    std::function<std::optional<Problem>(const QString &, RunSettings &)> apply;
    Group group = Group::Pace;
};

const QList<Setting> &allSettings();
/// The first of the names that no setting has, or an empty string.
QString unknownSettingIn(const QStringList &names);
inline constexpr std::array allSettingGroups{Setting::Group::Pace, Setting::Group::Checks,
                                             Setting::Group::Access};
QString titleOf(Setting::Group group);

/// The switches that the command and a new tab turn on by default. In Settings, an absent one is off.
Settings defaultSettings();

/// Returns `base` with the settings in `given` applied to it. A name such as "no-inspect" removes that
/// switch.
Settings overlay(Settings base, const Settings &given);

/// How a message calls an option: by its flag, or by its label.
enum class Naming { Flags, Labels };
QString nameOf(QStringView setting, Naming naming);

/// What is wrong with one option's values, as a whole sentence.
std::optional<Problem> checkSetting(const Setting &setting, const QStringList &values, Naming naming);

/// Settings that have been read, with the files that they name, and found good.
struct RunSettings {
    static Fallible<RunSettings> from(const Settings &typed, Naming naming);

    /// `options`, with the default and the refusals that depend on the list's hosts and columns.
    [[nodiscard]] Fallible<FetchOptions> optionsFor(const ListCounts &list,
                                                    const ListLayout &layout = {}) const;
    /// The options for fetching the sitemaps at these addresses.
    [[nodiscard]] FetchOptions optionsForSitemaps(const QStringList &addresses) const;
    /// Says where the secrets go if the list is read from sitemaps. Otherwise empty.
    [[nodiscard]] QString noticeOfSecrets(const ListLayout &layout) const;
    /// Makes the folder for bodies, if there is to be one. A run does so too, but a caller may have something
    /// to overwrite before it starts.
    [[nodiscard]] std::optional<Problem> prepareBodyFolder() const;

    Settings typed;
    Naming naming = Naming::Flags;
    /// The programs' defaults, with `typed` applied.
    FetchOptions options;
    Checks checks{};
};

/// Moves a value into a shared_ptr, as a RunRequest takes it.
template <typename T>
Fallible<std::shared_ptr<const T>> shared(Fallible<T> value)
{
    if (!value)
        return value.problem();
    return std::make_shared<const T>(std::move(*value));
}

/// The files that RunSettings::from() would read.
QStringList filesNamedIn(const Settings &settings);

/// With one host, a concurrency that was given is meant for that host.
bool perHostFollowsConcurrency(const Settings &settings, const ListCounts &list);

/// What may be written to disk.
Settings withoutSecrets(Settings settings);

/// A run's settings as its file has them.
struct StoredSettings {
    static StoredSettings of(const Settings &typed);

    /// Refuses to go on until `given` has what was left out.
    [[nodiscard]] std::optional<Problem> checkSecrets(const Settings &given, Naming naming) const;
    /// `given`, and these wherever it is silent.
    [[nodiscard]] Fallible<Settings> under(const Settings &given, Naming naming) const;

    Settings values;
    /// The settings that were used, but left out of `values` in whole or in part.
    QStringList secrets;
};

/// "--timeout 5, --head". It hides nothing, so it is for settings that were stored.
QString describe(const Settings &settings, Naming naming);

QJsonObject toJson(const Settings &settings);
Settings settingsFromJson(const QJsonObject &json);

} // namespace batchfetch
