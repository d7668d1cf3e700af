#pragma once

#include "base/text.h"
#include "checks/checks.h"
#include "checks/decision.h"
#include "lists/run_list.h"

#include <batchfetch/fetch_options.h>
#include <batchfetch/problem.h>
#include <batchfetch/run_input.h>

#include <functional>

class QJsonObject;

namespace batchfetch {

inline constexpr int maxProgramConcurrency = 256;

/// An option of both programs. It becomes a flag in the command and a field in the window.
struct Setting {
    enum class Kind { Text, Switch, Repeated, File, Folder };
    enum class Group { Pace, Checks, Access };

    QString name;
    Kind kind = Kind::Text;
    QString label;
    /// What the value is called in --help.
    QString valueName;
    /// A description of the default.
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

/// Whether messages refer to an option by its flag or by its label.
enum class Naming { Flags, Labels };
QString nameOf(QStringView setting, Naming naming);

/// Validates the values of one option. A Problem is a complete sentence.
std::optional<Problem> checkSetting(const Setting &setting, const QStringList &values, Naming naming);

/// Settings that have been parsed and validated, with the files that they name loaded.
struct RunSettings {
    static Fallible<RunSettings> from(const Settings &typed, Naming naming);

    /// Returns `options`, adjusted for the list. It fails if they conflict with its hosts or columns.
    [[nodiscard]] Fallible<FetchOptions> optionsFor(const ListCounts &list,
                                                    const ListLayout &layout = {}) const;
    /// The options for fetching the sitemaps at these addresses.
    [[nodiscard]] FetchOptions optionsForSitemaps(const QStringList &addresses) const;
    /// Returns a notice of which hosts get the credentials if servers supply rows of the list, or an empty
    /// string.
    [[nodiscard]] QString noticeOfSecrets(const UrlList &list) const;
    /// Creates the folders for saved bodies and screenshots, if they are set. A run does so too, but a caller
    /// may want to know of a failure before it overwrites its output.
    [[nodiscard]] std::optional<Problem> prepareFolders() const;
    /// If the run needs a browser, this starts it once to see whether it works. A run does so too. It blocks.
    [[nodiscard]] std::optional<Problem> checkBrowser() const;

    /// Adds cookies that no setting names.
    void addCookies(const QList<QNetworkCookie> &cookies);
    /// Makes the run compute the SHA-256 of each body, which needs the whole of it.
    void hashBodies();
    /// Removes the limit on a body's size, unless the user has set one.
    void readWholeBodies();

    Settings typed;
    Naming naming = Naming::Flags;
    /// The programs' defaults, with `typed` applied.
    FetchOptions options;
    Checks checks{};
    /// The limit for the hosts that links lead to. Unlike the list's own, it never follows the concurrency.
    int perAddedHost = 0;
    /// What was left out of a file that an option names. Each batch reports it.
    QString notice{};
};

/// Moves a value into a shared_ptr, as a RunRequest takes it.
template <typename T>
Fallible<std::shared_ptr<const T>> shared(Fallible<T> value)
{
    if (!value)
        return value.problem();
    return std::make_shared<const T>(std::move(*value));
}

/// The names of the columns of extracted values, in order.
QStringList valueNamesIn(const Settings &settings);

QList<AcceptRule> acceptRulesIn(const Settings &settings);

bool usesBrowser(const Settings &settings);

/// The files that RunSettings::from() would read.
QStringList filesNamedIn(const Settings &settings);

/// If the list has one host, an explicit concurrency also sets the default per-host limit.
bool perHostFollowsConcurrency(const Settings &settings, const ListCounts &list);

/// Returns the settings that may be written to disk.
Settings withoutSecrets(Settings settings);

/// A run's settings as they are stored in its file.
struct StoredSettings {
    static StoredSettings of(const Settings &typed);

    /// Fails unless `given` supplies the secrets that were not stored.
    [[nodiscard]] std::optional<Problem> checkSecrets(const Settings &given, Naming naming) const;
    /// Returns these settings with `given` applied over them.
    [[nodiscard]] Fallible<Settings> under(const Settings &given, Naming naming) const;

    Settings values;
    /// The settings that were used, but left out of `values` in whole or in part.
    QStringList secrets;
};

/// Returns, for example, "--timeout 5, --head". It does not mask secrets, so use it only for stored settings.
QString describe(const Settings &settings, Naming naming);

QJsonObject toJson(const Settings &settings);
Settings settingsFromJson(const QJsonObject &json);

} // namespace batchfetch
