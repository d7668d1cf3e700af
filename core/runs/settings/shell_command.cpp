#include "runs/settings/shell_command.h"

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/table/table.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace batchfetch {
namespace {

constexpr qsizetype maxUrlsAsArguments = 10;
constexpr qsizetype maxListLengthInCommand = 100'000;

class CommandWriter {
public:
    explicit CommandWriter(const ShellCommand::Request &request) : m_request(request) {}

    Fallible<ShellCommand> write();

private:
    std::optional<Problem> addList(const ParsedList &parsed);
    void addChoices(const ParsedList &parsed, bool namesUrlColumn);
    void addSetting(const Setting &setting, const QString &value);
    void add(const char *flag, const QString &value);
    void addAddress(const char *flag, const QString &url);
    void addVariableFor(const QString &name, const QString &prefix = {});

    const ShellCommand::Request &m_request;
    ShellCommand m_command;
    ShellLine m_line{m_request.shell, m_request.program};
    bool m_repeatsRun = false;
};

QString absolute(const QString &path)
{
    return QFileInfo(path).absoluteFilePath();
}

Fallible<ShellCommand> CommandWriter::write()
{
    const ParsedList parsed = parseEditedList(m_request.list.text, m_request.list.choices);
    if (parsed.list->rows.isEmpty())
        return Problem{parsed.problem.isEmpty() ? Text::tr("There are no URLs yet.") : parsed.problem};
    if (auto problem = addList(parsed))
        return *problem;

    if (m_request.list.choices.readsLinks && !m_repeatsRun)
        m_line.add({QStringLiteral("--links")});
    Settings settings = m_request.settings;
    const QStringList thorough = defaultSettings().keys();
    QStringList turnedOff;
    for (const QString &name : thorough) {
        if (settings.remove(name) == 0)
            turnedOff.append(QLatin1String("--no-") + name);
    }
    m_line.add(turnedOff.size() == thorough.size() ? QStringList{QStringLiteral("--quick")} : turnedOff);
    for (const Setting &setting : allSettings()) {
        for (const QString &value : settings.value(setting.name))
            addSetting(setting, value);
    }
    if (!m_repeatsRun)
        add("--save", m_request.runFile);
    m_command.text = m_line.text();
    return m_command;
}

std::optional<Problem> CommandWriter::addList(const ParsedList &parsed)
{
    const auto &[text, choices] = m_request.list;
    const RunList &list = *parsed.list;
    const QStringList &paths = m_request.origin.paths;
    if (choices.readsSitemaps || choices.crawls) {
        for (const ListRow &row : list.rows)
            addAddress(choices.crawls ? "--crawl" : "--sitemap", row.url);
        addAddress("--base-url", choices.baseUrl);
        return std::nullopt;
    }
    // A merged list has its URLs in the first column, whatever that column is called in each file.
    const bool isMerged = paths.size() > 1 || choices.hasSourceColumn;
    if (!paths.isEmpty() && (!isMerged || list.urlColumn == 0)) {
        m_line.add(paths);
        add("--sheet", choices.sheet);
        add("--encoding", m_request.origin.encoding);
        addChoices(parsed, !isMerged && (choices.forceTable || !parsed.options.urlColumns.isEmpty()));
        return std::nullopt;
    }

    m_command.holdsList = true;
    m_command.lacksPasswords = std::any_of(list.rows.begin(), list.rows.end(), [](const ListRow &row) {
        return hasMaskedPassword(displayUrl(row.typed));
    });
    const auto isPlainUrl = [](const ListRow &row) {
        return row.typed == row.url && startsWithHttp(row.url);
    };
    if (list.urlColumn < 0 && list.rows.size() <= maxUrlsAsArguments &&
        std::all_of(list.rows.begin(), list.rows.end(), isPlainUrl)) {
        for (const ListRow &row : list.rows)
            m_line.add({displayUrl(row.url)});
        return std::nullopt;
    }
    if (!m_request.runFile.isEmpty() && m_request.isAsLastRun) {
        m_repeatsRun = true;
        add("--again", m_request.runFile);
        return std::nullopt;
    }
    // Of any format but a table, only the rows are included. A HAR file, for example, also has cookies and
    // keys.
    const bool isTable = list.urlColumn >= 0 && findTableLayout(text, parsed.options);
    const EditableList given = isTable ? m_request.list : toEditableList(list);
    if (given.text.size() > maxListLengthInCommand) {
        return Problem{Text::tr("This list is too long to include in a command. Open it from a file. Or use "
                                "Save Run As, fetch with these options, and then copy the command.")};
    }
    m_line.setStandardInput(withoutSecrets(given.text, given.choices));
    addChoices(isTable ? parsed : parseEditedList(given.text, given.choices),
               isTable || given.choices.forceTable);
    return std::nullopt;
}

void CommandWriter::addChoices(const ParsedList &parsed, bool namesUrlColumn)
{
    const QStringList &names = parsed.list->tableColumns;
    // A name stays valid when a column is inserted. But the command would read the name "2" as a number, and
    // would take the first of two columns with the same name.
    const auto addColumn = [&](const char *flag, const QString &number) {
        const QString name = names.value(number.toInt() - 1);
        const auto hasSameName = [&](const QString &other) {
            return other.compare(name, Qt::CaseInsensitive) == 0;
        };
        const bool isUnambiguous =
            name.toInt() == 0 && std::count_if(names.begin(), names.end(), hasSameName) == 1;
        add(flag, isUnambiguous ? name : number);
    };
    const ListOptions &options = parsed.options;
    if (namesUrlColumn)
        addColumn("--url-column", QString::number(parsed.list->urlColumn + 1));
    addColumn("--expect-url-column", options.expectUrlColumn);
    addColumn("--expect-status-column", options.expectStatusColumn);
    addColumn("--expect-sha256-column", options.expectSha256Column);
    for (const QString &number : options.expectTextColumns)
        addColumn("--expect-text-column", number);
    addAddress("--base-url", options.baseUrl);
}

void CommandWriter::addSetting(const Setting &setting, const QString &value)
{
    m_line.add({nameOf(setting.name, Naming::Flags)});
    const bool isHeader = setting.name == u"header";
    const Settings alone{{setting.name, {value}}};
    if (isHeader && value.startsWith(u'@')) {
        m_line.add({u'@' + absolute(value.sliced(1))});
    } else if (isHeader) {
        const QString name = value.section(u':', 0, 0).trimmed();
        addVariableFor(name, name + QLatin1String(": "));
    } else if (withoutSecrets(alone) != alone) {
        addVariableFor(setting.name);
    } else if (setting.kind == Setting::Kind::File || setting.kind == Setting::Kind::Folder) {
        m_line.add({absolute(value)});
    } else if (setting.kind != Setting::Kind::Switch) {
        m_line.add({value});
    }
}

void CommandWriter::add(const char *flag, const QString &value)
{
    if (!value.isEmpty())
        m_line.add({QLatin1String(flag), value});
}

void CommandWriter::addAddress(const char *flag, const QString &url)
{
    if (const QString shown = displayUrl(url); shown == trimTyped(url) && !shown.contains(passwordMask))
        return add(flag, shown);
    m_line.add({QLatin1String(flag)});
    addVariableFor(QLatin1String(flag).sliced(2));
}

void CommandWriter::addVariableFor(const QString &name, const QString &prefix)
{
    static const QRegularExpression invalidCharacter(QStringLiteral("[^A-Z0-9]"));
    const QString first =
        QLatin1String("BATCHFETCH_") + name.toUpper().replace(invalidCharacter, QStringLiteral("_"));
    QString variable = first;
    for (int number = 2; m_command.variables.contains(variable); ++number)
        variable = first + u'_' + QString::number(number);
    m_command.variables.append(variable);
    m_line.addVariable(variable, prefix);
}

} // namespace

Fallible<ShellCommand> ShellCommand::of(const Request &request)
{
    return CommandWriter(request).write();
}

} // namespace batchfetch
