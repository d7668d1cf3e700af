#pragma once

#include "runs/settings/settings.h"

class QJsonObject;

namespace batchfetch {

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
