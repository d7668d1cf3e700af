#include "runs/summary/topics.h"

#include "fetch/report/moved.h"

namespace batchfetch {
namespace {

QList<TopicText> topicsOfAnswers()
{
    return {
        {"missing", Text::tr("%1 page is missing"), Text::tr("%1 pages are missing"),
         Text::tr("Correct or remove the links, or redirect them to their successors.")},
        {"server-error", Text::tr("%1 page gives a server error"), Text::tr("%1 pages give server errors"),
         Text::tr("Fetch again later. If it stays, tell the site's owner.")},
        {"access", Text::tr("%1 page refuses access"), Text::tr("%1 pages refuse access"),
         Text::tr("Open one in a browser. If it needs a login, give that under Access.")},
        {"busy", Text::tr("%1 page is unavailable for now"), Text::tr("%1 pages are unavailable for now"),
         Text::tr("Fetch again later, or set a host delay under Pace.")},
        {"status", Text::tr("%1 page gives an unusual status"), Text::tr("%1 pages give unusual statuses"),
         Text::tr("Read the messages, and try one in a browser.")},
        {"rate-limited", Text::tr("%1 host limits our rate"), Text::tr("%1 hosts limit our rate"),
         Text::tr("Fetch again later, or set a host delay under Pace."), true},
        {"challenge", Text::tr("%1 host turns robots away"), Text::tr("%1 hosts turn robots away"),
         Text::tr("Check these links in a browser."), true},
        {"loop", Text::tr("%1 link redirects in a loop"), Text::tr("%1 links redirect in a loop"),
         Text::tr("Mend the redirect rules. The details show each hop.")},
        {"too-many-redirects", Text::tr("%1 link has too many redirects"),
         Text::tr("%1 links have too many redirects"), Text::tr("Redirect straight to the last page.")},
        {"bad-location", Text::tr("%1 redirect leads to no web address"),
         Text::tr("%1 redirects lead to no web address"), Text::tr("Mend the redirect rule's target.")},
        {"to-app", Text::tr("%1 link opens an application"), Text::tr("%1 links open an application"),
         Text::tr("Check these links in a browser, on a computer that has the application.")},
        {"private-address", Text::tr("%1 link leads to a private address"),
         Text::tr("%1 links lead to private addresses"),
         Text::tr("Tell the site's owner. If it is intended, allow private addresses under Access.")},
        {"cut-body", Text::tr("%1 page is cut short"), Text::tr("%1 pages are cut short"),
         Text::tr("Fetch again. If it stays, tell the site's owner.")},
        {"corrupt-body", Text::tr("%1 page arrives damaged"), Text::tr("%1 pages arrive damaged"),
         Text::tr("Tell the site's owner that its compression is at fault.")},
        {"unreadable", Text::tr("%1 answer cannot be read here"), Text::tr("%1 answers cannot be read here"),
         Text::tr("Check these links in a browser, which may cope.")},
    };
}

QList<TopicText> topicsOfConnections()
{
    return {
        {"invalid-url", Text::tr("%1 row is not a valid URL"), Text::tr("%1 rows are not valid URLs"),
         Text::tr("Correct the list. Each message says what is wrong.")},
        {"no-such-name", Text::tr("%1 domain does not exist"), Text::tr("%1 domains do not exist"),
         Text::tr("Look for a typo. Otherwise the site is gone, so remove the links."), true},
        {"dns-failure", Text::tr("%1 host could not be looked up"),
         Text::tr("%1 hosts could not be looked up"),
         Text::tr("Fetch again later. If it stays, check its name servers."), true},
        {"refused", Text::tr("%1 host refuses connections"), Text::tr("%1 hosts refuse connections"),
         Text::tr("Check the port, and whether the server is running."), true},
        {"reset", Text::tr("%1 host hangs up without an answer"),
         Text::tr("%1 hosts hang up without an answer"),
         Text::tr("Fetch again. If it stays, tell the site's owner."), true},
        {"timeout", Text::tr("%1 page took too long"), Text::tr("%1 pages took too long"),
         Text::tr("Fetch again, with a longer timeout under Pace.")},
        {"certificate", Text::tr("%1 host has a bad certificate"), Text::tr("%1 hosts have bad certificates"),
         Text::tr("Have it replaced. For a private authority, give its root under Access."), true},
        {"incomplete-chain", Text::tr("%1 host omits an intermediate certificate"),
         Text::tr("%1 hosts omit an intermediate certificate"),
         Text::tr("Most browsers cope. Ask the site's owner to send the whole chain."), true},
        {"handshake", Text::tr("%1 host fails to set up https"), Text::tr("%1 hosts fail to set up https"),
         Text::tr("Check that the port serves https, or tell the site's owner."), true},
        {"client-certificate", Text::tr("%1 host wants a client certificate"),
         Text::tr("%1 hosts want a client certificate"),
         Text::tr("Check these links in a browser that has one."), true},
        {"offline", Text::tr("%1 row found no network"), Text::tr("%1 rows found no network"),
         Text::tr("Check this computer's connection, and fetch again.")},
        {"local", Text::tr("%1 row met a limit of this computer"),
         Text::tr("%1 rows met a limit of this computer"),
         Text::tr("Fetch again with a lower concurrency under Pace.")},
        {"proxy", Text::tr("%1 row did not get past the proxy"),
         Text::tr("%1 rows did not get past the proxy"),
         Text::tr("Check the proxy under Access, and fetch again.")},
        {"network-login", Text::tr("%1 row met this network's login page"),
         Text::tr("%1 rows met this network's login page"),
         Text::tr("Log in to the network with a browser, and fetch again.")},
        {"unmapped", Text::tr("%1 row would have reached the live site"),
         Text::tr("%1 rows would have reached the live site"),
         Text::tr("Each message names the mapping to add under Access. Then fetch again.")},
        {"stopped", Text::tr("%1 row was not finished"), Text::tr("%1 rows were not finished"),
         Text::tr("“Fetch again” goes on where the run stopped.")},
        {"no-password", Text::tr("%1 row lacks its password"), Text::tr("%1 rows lack their passwords"),
         Text::tr("Passwords are not stored. Open the original list, and fetch that.")},
    };
}

QList<TopicText> topicsOfChecks()
{
    return {
        {"expect-url", Text::tr("%1 link ends at the wrong page"), Text::tr("%1 links end at the wrong page"),
         Text::tr("Mend the redirects, or the map if that is wrong.")},
        {"not-redirected", Text::tr("%1 link is not redirected"), Text::tr("%1 links are not redirected"),
         Text::tr("Add the redirects that the map asks for.")},
        {"expect-status", Text::tr("%1 link gives another status than expected"),
         Text::tr("%1 links give another status than expected"),
         Text::tr("Each message names the status that was expected. Mend the rule or the page.")},
        {"expect-permanent", Text::tr("%1 redirect is not permanent"),
         Text::tr("%1 redirects are not permanent"),
         Text::tr("Make them 301 or 308, so that search engines follow.")},
        {"expect-max-hops", Text::tr("%1 link has more redirects than allowed"),
         Text::tr("%1 links have more redirects than allowed"),
         Text::tr("Link or redirect straight to the last page.")},
        {"expect-text", Text::tr("%1 page lacks an expected text"),
         Text::tr("%1 pages lack an expected text"),
         Text::tr("Look at the body in the details. A text that a script adds is not seen.")},
        {"reject-text", Text::tr("%1 page shows a text that it must not"),
         Text::tr("%1 pages show a text that they must not"),
         Text::tr("Mend the pages. Each message names the text.")},
        {"expect-source", Text::tr("%1 page's source does not match"),
         Text::tr("%1 pages' sources do not match"), Text::tr("Look at the body in the details.")},
        {"expect-indexable", Text::tr("%1 page cannot be indexed"), Text::tr("%1 pages cannot be indexed"),
         Text::tr("Drop the noindex or mend the canonical URL, or take them off the list.")},
        {"expect-cert-days", Text::tr("%1 host's certificate expires soon"),
         Text::tr("%1 hosts' certificates expire soon"), Text::tr("Have it renewed."), true},
        {"undecided", Text::tr("%1 page could not be checked in full"),
         Text::tr("%1 pages could not be checked in full"),
         Text::tr("Each message says what stood in the way.")},
        {"bad-expectation", Text::tr("%1 row has an expectation that cannot be read"),
         Text::tr("%1 rows have expectations that cannot be read"),
         Text::tr("Correct the cells in the list.")},
        {"soft-404", Text::tr("%1 page seems missing despite its status"),
         Text::tr("%1 pages seem missing despite their status"),
         Text::tr("Open one. If it is an error page, correct or remove the link.")},
        {"parked", Text::tr("%1 domain seems parked or for sale"),
         Text::tr("%1 domains seem parked or for sale"),
         Text::tr("The site is probably gone. Look, and remove the links."), true},
        {"to-home", Text::tr("%1 link leads to the home page"), Text::tr("%1 links lead to the home page"),
         Text::tr("The page is probably gone. Link or redirect to its successor.")},
        {"to-login", Text::tr("%1 link leads to a login"), Text::tr("%1 links lead to a login"),
         Text::tr("Check them when logged in, or give a cookie as a header under Access.")},
        {"unread-sitemap", Text::tr("%1 sitemap could not be read"),
         Text::tr("%1 sitemaps could not be read"),
         Text::tr("Its pages were not checked. Mend it, and press Fetch.")},
        {"moved", Text::tr("%1 link has moved for good"), Text::tr("%1 links have moved for good"),
         Text::tr("Use “Export updated list” to put in the new addresses.")},
        {"doubtful-move", Text::tr("%1 link has moved to a doubtful address"),
         Text::tr("%1 links have moved to doubtful addresses"),
         Text::tr("Open each one before you replace it. “Export updated list” leaves these as they are.")},
        {"redirected", Text::tr("%1 link is redirected for now"), Text::tr("%1 links are redirected for now"),
         Text::tr("Nothing to do, unless the move is final: then have it made a 301.")},
    };
}

QString keyOfStatus(int status)
{
    if (status == 404 || status == 410)
        return QStringLiteral("missing");
    if (status == 401 || status == 403 || status == 407)
        return QStringLiteral("access");
    if (status == 408 || status == 503)
        return QStringLiteral("busy");
    if (status == 511)
        return QStringLiteral("network-login");
    return status / 100 == 5 ? QStringLiteral("server-error") : QStringLiteral("status");
}

QString keyOfFault(const RowRecord &record)
{
    const int status = record.facts.status.value_or(0);
    if (record.cause == u"expect-url" && status > 0 && record.facts.redirects.isEmpty())
        return QStringLiteral("not-redirected");
    // What an error page lacks is beside the point.
    static const QStringList ofContent{QStringLiteral("expect-text"), QStringLiteral("reject-text"),
                                       QStringLiteral("expect-source"), QStringLiteral("expect-indexable")};
    const bool isOfStatus = record.cause == u"status" || (status >= 400 && ofContent.contains(record.cause));
    return isOfStatus ? keyOfStatus(status) : record.cause;
}

Topic topicWithKey(const QString &key)
{
    static const QHash<QString, Topic> topics = [] {
        QHash<QString, Topic> byKey;
        for (qsizetype topic = 0; topic < allTopics().size(); ++topic)
            byKey.insert(QLatin1String(allTopics()[topic].key), static_cast<Topic>(topic));
        return byKey;
    }();
    // A later release may have written a cause that this one does not know.
    return topics.value(key, static_cast<Topic>(allTopics().size() - 1));
}

} // namespace

const QList<TopicText> &allTopics()
{
    static const TopicText none{"none", {}, {}, {}};
    static const TopicText other{"other", Text::tr("%1 row has another fault"),
                                 Text::tr("%1 rows have other faults"), Text::tr("Read the messages.")};
    static const QList<TopicText> topics =
        QList{none} + topicsOfAnswers() + topicsOfConnections() + topicsOfChecks() + QList{other};
    return topics;
}

Topic findTopic(const RowRecord &record)
{
    const Verdict verdict = record.judgement.verdict;
    if (verdict == Verdict::Redirected && !isPermanentRedirect(record))
        return topicWithKey(QStringLiteral("redirected"));
    if (verdict == Verdict::Redirected)
        return topicWithKey(isSafeToReplace(record) ? QStringLiteral("moved")
                                                    : QStringLiteral("doubtful-move"));
    if (!needsAttention(verdict))
        return noTopic;
    return topicWithKey(keyOfFault(record));
}

Topic topicOfUnreadSitemap()
{
    return topicWithKey(QStringLiteral("unread-sitemap"));
}

Topic topicOf(const RowDigest &row)
{
    static const Topic stopped = topicWithKey(causeName(Cause::Stopped));
    return row.topic == noTopic && row.verdict == Verdict::Unchecked ? stopped : row.topic;
}

} // namespace batchfetch
