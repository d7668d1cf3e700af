#pragma once

#include <batchfetch/verdict.h>

#include <string_view>

namespace batchfetch {

/// Decides the order of the summary, which lists errors first.
enum class Severity : quint8 { Notice, Warning, Error };
/// What the number in a summary's headline counts.
enum class Counts : quint8 { Rows, Hosts };

/// A reason why a row does not pass, or a group of the summary.
struct CauseInfo {
    /// What the `cause` column shows and run files store. It never changes once it has been released.
    std::string_view code;
    /// The verdict of a row with this cause. For `status`, judge() decides by the status code instead.
    Verdict verdict = Verdict::Ok;
    Severity severity = Severity::Notice;
    Counts counts = Counts::Rows;
    /// The summary's headline with %1 for the count, and its advice. They are translated when shown.
    const char *singularHeadline = "";
    const char *pluralHeadline = "";
    const char *advice = "";
    /// The name of this cause in FetchResult, if fetching alone can find it.
    Cause fetchCause = Cause::None;
    /// Further advice that names a part of the window. Reports leave it out, since their readers have none.
    const char *tip = "";
};

/// Every cause. To add one, add an entry here and a line to the table in docs/results.md. The summary
/// lists groups of equal severity and size in this order.
inline constexpr CauseInfo causeTable[] = {
    {"", Verdict::Ok},

    // Finer groups that only the summary uses: see runs/summary/digest.cpp. No row has one as its `cause`.
    {"missing", Verdict::Broken, Severity::Error, Counts::Rows, "%1 page is missing", "%1 pages are missing",
     "Correct or remove the links, or redirect them to their replacements."},
    {"server-error", Verdict::Broken, Severity::Error, Counts::Rows, "%1 page gives a server error",
     "%1 pages give server errors", "Fetch again later. If it happens again, tell the site's owner."},
    {"access", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 page refuses access",
     "%1 pages refuse access", "Open one in a browser. The site may need a login, or block programs.",
     Cause::None, "A login goes under Access."},
    {"busy", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 page is temporarily unavailable",
     "%1 pages are temporarily unavailable", "Check again later, or more slowly.", Cause::None,
     "Host delay is under Pace."},
    {"network-login", Verdict::Unchecked, Severity::Warning, Counts::Rows,
     "%1 row got this network's login page", "%1 rows got this network's login page",
     "Log in to the network with a browser, and fetch again."},
    {"not-redirected", Verdict::Mismatch, Severity::Error, Counts::Rows, "%1 link is not redirected",
     "%1 links are not redirected", "Add the redirects that the redirect map asks for."},
    {"same-page", Verdict::Broken, Severity::Notice, Counts::Rows,
     "%1 further link leads to a page with a problem", "%1 further links lead to pages with a problem",
     "Each differs from a link in another group only after the #, and works once that page does."},
    {"moved", Verdict::Redirected, Severity::Notice, Counts::Rows, "%1 link has a permanent redirect",
     "%1 links have a permanent redirect", "The links work, but should get their new addresses.", Cause::None,
     "“Export updated list” puts them in."},
    {"doubtful-move", Verdict::Redirected, Severity::Notice, Counts::Rows,
     "%1 link has a permanent redirect to a doubtful address",
     "%1 links have a permanent redirect to a doubtful address", "Open each one before you replace it.",
     Cause::None, "“Export updated list” lets you choose."},
    {"merged-move", Verdict::Redirected, Severity::Notice, Counts::Rows,
     "%1 link is redirected to the same page as several others",
     "%1 links are redirected to the same page as several others",
     "Their pages have probably been removed. Look for a closer replacement for each.", Cause::None,
     "“Export updated list” lets you choose."},
    {"kept", Verdict::Redirected, Severity::Notice, Counts::Rows, "%1 redirected link keeps its old address",
     "%1 redirected links keep their old address", "Their new addresses were looked at, and not chosen."},
    {"redirected", Verdict::Redirected, Severity::Notice, Counts::Rows, "%1 link has a temporary redirect",
     "%1 links have a temporary redirect",
     "Nothing to do, unless the move is permanent: then have it changed to a 301."},
    {"replaced", Verdict::Broken, Severity::Notice, Counts::Rows, "%1 link has a replacement",
     "%1 links have a replacement",
     "The new addresses have been checked, and belong in the list in place of the old ones.", Cause::None,
     "“Export updated list” puts them in."},
    {"accepted", Verdict::Ok, Severity::Notice, Counts::Rows, "%1 link was accepted",
     "%1 links were accepted", "These were found to be fine, and count as OK until their result changes."},
    {"other", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 row has another problem",
     "%1 rows have other problems", "Read the messages."},

    // Remarks of the summary about rows that may well pass: see runs/summary/remarks.cpp.
    {"shared-title", Verdict::Ok, Severity::Notice, Counts::Rows, "%1 page shares its title with another",
     "%1 pages share a title with another page",
     "Give each page its own title, so that search results tell them apart."},
    {"no-title", Verdict::Ok, Severity::Notice, Counts::Rows, "%1 page has no title",
     "%1 pages have no title", "Add a title, which search results and browser tabs show."},
    {"repeated-url", Verdict::Ok, Severity::Notice, Counts::Rows, "%1 sitemap entry repeats an earlier one",
     "%1 sitemap entries repeat earlier ones", "List each URL only once."},

    // Causes that fetching finds. The public enum Cause names these.
    {"status", Verdict::Broken, Severity::Warning, Counts::Rows, "%1 page has an unusual status",
     "%1 pages have unusual statuses", "Read the messages, and try one of the pages in a browser.",
     Cause::Status},
    {"rate-limited", Verdict::Unsure, Severity::Warning, Counts::Hosts, "%1 host limits the request rate",
     "%1 hosts limit the request rate", "Check again later, or more slowly.", Cause::RateLimited,
     "Host delay is under Pace."},
    {"challenge", Verdict::Unsure, Severity::Warning, Counts::Hosts, "%1 host has bot protection",
     "%1 hosts have bot protection", "Check these links in a browser.", Cause::Challenge},
    {"loop", Verdict::Broken, Severity::Error, Counts::Rows, "%1 link redirects in a loop",
     "%1 links redirect in a loop", "Fix the redirect rules.", Cause::Loop,
     "The details show each redirect."},
    {"too-many-redirects", Verdict::Broken, Severity::Error, Counts::Rows, "%1 link has too many redirects",
     "%1 links have too many redirects", "Redirect straight to the last page.", Cause::TooManyRedirects},
    {"bad-location", Verdict::Broken, Severity::Error, Counts::Rows, "%1 link redirects to an invalid URL",
     "%1 links redirect to invalid URLs", "Fix the target of the redirect rule.", Cause::BadLocation},
    {"to-app", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 link opens an application",
     "%1 links open an application",
     "Check these links in a browser, on a computer that has the application.", Cause::ToApp},
    {"private-address", Verdict::Unsure, Severity::Warning, Counts::Rows,
     "%1 link leads to a private address", "%1 links lead to private addresses", "Tell the site's owner.",
     Cause::PrivateAddress, "If it is intended, allow private addresses under Access."},
    {"cut-body", Verdict::Broken, Severity::Error, Counts::Rows, "%1 page is cut short",
     "%1 pages are cut short", "Fetch again. If it happens again, tell the site's owner.", Cause::CutBody},
    {"corrupt-body", Verdict::Broken, Severity::Error, Counts::Rows, "%1 page cannot be decompressed",
     "%1 pages cannot be decompressed", "Tell the site's owner that the server's compression is faulty.",
     Cause::CorruptBody},
    {"unreadable", Verdict::Unsure, Severity::Warning, Counts::Rows,
     "%1 response cannot be read by BatchFetch", "%1 responses cannot be read by BatchFetch",
     "Check these links in a browser, which may be able to read them.", Cause::Unreadable},
    {"invalid-url", Verdict::Broken, Severity::Error, Counts::Rows, "%1 row is not a valid URL",
     "%1 rows are not valid URLs", "Correct the list. Each message says what is wrong.", Cause::InvalidUrl},
    {"no-such-name", Verdict::Broken, Severity::Error, Counts::Hosts, "%1 domain does not exist",
     "%1 domains do not exist", "Look for a typo. Otherwise the site is gone, so remove the links.",
     Cause::NoSuchName},
    {"dns-failure", Verdict::Unsure, Severity::Warning, Counts::Hosts, "%1 host could not be looked up",
     "%1 hosts could not be looked up",
     "Fetch again later. If it happens again, check the host's DNS servers.", Cause::DnsFailure},
    {"refused", Verdict::Broken, Severity::Error, Counts::Hosts, "%1 host refuses connections",
     "%1 hosts refuse connections", "Check the port, and whether the server is running.", Cause::Refused},
    {"reset", Verdict::Broken, Severity::Error, Counts::Hosts,
     "%1 host closes the connection without a response", "%1 hosts close the connection without a response",
     "Fetch again. If it happens again, tell the site's owner.", Cause::Reset},
    {"timeout", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 page took too long",
     "%1 pages took too long", "Check again, and allow more time.", Cause::Timeout,
     "The timeout is under Pace."},
    {"certificate", Verdict::Broken, Severity::Error, Counts::Hosts, "%1 host has a bad certificate",
     "%1 hosts have bad certificates", "Have it replaced.", Cause::Certificate,
     "For a private certificate authority, add its root under Access."},
    {"incomplete-chain", Verdict::Unsure, Severity::Warning, Counts::Hosts,
     "%1 host omits an intermediate certificate", "%1 hosts omit an intermediate certificate",
     "Most browsers accept this. Ask the site's owner to send the complete chain.", Cause::IncompleteChain},
    {"handshake", Verdict::Broken, Severity::Error, Counts::Hosts, "%1 host fails the TLS handshake",
     "%1 hosts fail the TLS handshake", "Check that the port serves https, or tell the site's owner.",
     Cause::Handshake},
    {"client-certificate", Verdict::Unsure, Severity::Warning, Counts::Hosts,
     "%1 host requires a client certificate", "%1 hosts require a client certificate",
     "Check these links in a browser that has one.", Cause::ClientCertificate},
    {"offline", Verdict::Unchecked, Severity::Warning, Counts::Rows, "%1 row had no network connection",
     "%1 rows had no network connection", "Check this computer's connection, and fetch again.",
     Cause::Offline},
    {"local", Verdict::Unchecked, Severity::Warning, Counts::Rows, "%1 row hit a limit of this computer",
     "%1 rows hit a limit of this computer", "Check again, with fewer requests at once.", Cause::Local,
     "Concurrency is under Pace."},
    {"proxy", Verdict::Unchecked, Severity::Warning, Counts::Rows, "%1 row did not get past the proxy",
     "%1 rows did not get past the proxy", "Check the proxy, and fetch again.", Cause::Proxy,
     "It is set under Access."},
    {"unmapped", Verdict::Unchecked, Severity::Warning, Counts::Rows,
     "%1 row would have reached the live site", "%1 rows would have reached the live site",
     "Each message names the mapping that is missing.", Cause::Unmapped,
     "Add it under Access, and fetch again."},
    {"stopped", Verdict::Unchecked, Severity::Warning, Counts::Rows, "%1 row was not finished",
     "%1 rows were not finished", "The run was stopped, so these have yet to be checked.", Cause::Stopped,
     "“Fetch again” continues it."},

    // Expectations that were not met: see checks/expectation.cpp.
    {"expect-url", Verdict::Mismatch, Severity::Error, Counts::Rows, "%1 link ends at the wrong page",
     "%1 links end at the wrong page", "Fix the redirects, or the redirect map if that is wrong."},
    {"expect-status", Verdict::Mismatch, Severity::Error, Counts::Rows, "%1 link has an unexpected status",
     "%1 links have unexpected statuses",
     "Each message names the status that was expected. Fix the rule or the page."},
    {"expect-permanent", Verdict::Mismatch, Severity::Error, Counts::Rows, "%1 redirect is not permanent",
     "%1 redirects are not permanent", "Make them 301 or 308, so that search engines index the new URLs."},
    {"expect-max-hops", Verdict::Mismatch, Severity::Error, Counts::Rows,
     "%1 link has more redirects than allowed", "%1 links have more redirects than allowed",
     "Link or redirect straight to the last page."},
    {"expect-text", Verdict::Mismatch, Severity::Error, Counts::Rows, "%1 page lacks an expected text",
     "%1 pages lack an expected text", "Look at the pages. Only a browser sees text that a script adds.",
     Cause::None, "The details show each body."},
    {"reject-text", Verdict::Mismatch, Severity::Error, Counts::Rows, "%1 page shows a forbidden text",
     "%1 pages show a forbidden text", "Fix the pages. Each message names the text."},
    {"expect-source", Verdict::Mismatch, Severity::Error, Counts::Rows, "%1 page's source does not match",
     "%1 pages' sources do not match", "Look at the source of each page.", Cause::None,
     "The details show it."},
    {"expect-sha256", Verdict::Mismatch, Severity::Error, Counts::Rows, "%1 download has the wrong checksum",
     "%1 downloads have the wrong checksum",
     "The file is damaged or has been replaced. Do not use it until you know which."},
    {"expect-indexable", Verdict::Mismatch, Severity::Error, Counts::Rows, "%1 page cannot be indexed",
     "%1 pages cannot be indexed",
     "Fix the noindex, canonical URL or robots.txt rule that each message names."},
    {"expect-cert-days", Verdict::Mismatch, Severity::Error, Counts::Hosts,
     "%1 host's certificate expires soon", "%1 hosts' certificates expire soon", "Have it renewed."},
    {"undecided", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 page could not be checked in full",
     "%1 pages could not be checked in full", "Each message says why."},
    {"bad-expectation", Verdict::Unchecked, Severity::Warning, Counts::Rows,
     "%1 row has an invalid expectation", "%1 rows have invalid expectations",
     "Correct the cells in the list."},

    // Suspicions about a page that has a 2xx status: see checks/suspicion/suspicion.cpp.
    {"soft-404", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 page seems to be a soft 404",
     "%1 pages seem to be soft 404s", "Open one. If it is an error page, correct or remove the link."},
    {"parked", Verdict::Unsure, Severity::Warning, Counts::Hosts, "%1 domain seems parked or for sale",
     "%1 domains seem parked or for sale", "The site is probably gone. Check it, and remove the links."},
    {"to-home", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 link leads to the home page",
     "%1 links lead to the home page", "The page is probably gone. Link or redirect to its replacement."},
    {"to-login", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 link leads to a login",
     "%1 links lead to a login", "Check them when logged in.", Cause::None,
     "“Log in with a browser” is under Access."},
    {"to-section", Verdict::Unsure, Severity::Warning, Counts::Rows,
     "%1 link leads to a section instead of its page", "%1 links lead to a section instead of their page",
     "The page is probably gone. Link or redirect to its replacement."},
    {"to-consent", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 link leads to a consent wall",
     "%1 links lead to a consent wall", "Check each in a browser.", Cause::None,
     "With “Log in with a browser”, under Access, you can give your consent."},
    {"wrong-type", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 link to a file gives a web page",
     "%1 links to files give web pages",
     "The file is probably gone. Find where it went, or remove the link."},
    {"empty", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 page is empty", "%1 pages are empty",
     "Open one in a browser. If it is blank there too, tell the site's owner."},
    {"needs-script", Verdict::Unsure, Severity::Warning, Counts::Rows,
     "%1 page shows nothing without JavaScript", "%1 pages show nothing without JavaScript",
     "Check each in a browser.", Cause::None,
     "To test only the server, set an expected status under Checks."},
    {"missing-anchor", Verdict::Unsure, Severity::Warning, Counts::Rows, "%1 link points to a missing anchor",
     "%1 links point to missing anchors",
     "The page exists, but not the part after the #. Correct or remove that part."},

    // Causes that only a visit in a browser has: see checks/browser/page_visit.cpp.
    {"browser-error", Verdict::Broken, Severity::Error, Counts::Rows, "%1 page gives an error in a browser",
     "%1 pages give errors in a browser", "Each message names the error. Tell the site's owner."},
    {"unsettled", Verdict::Unsure, Severity::Warning, Counts::Rows,
     "%1 page does not finish loading in a browser", "%1 pages do not finish loading in a browser",
     "Open each yourself. It may hang, crash or only be slow."},
    {"no-browser", Verdict::Unchecked, Severity::Warning, Counts::Rows,
     "%1 row could not be given to a browser", "%1 rows could not be given to a browser",
     "Each message says why. Fetch them again."},

    // Causes that come from the list.
    {"no-password", Verdict::Unchecked, Severity::Warning, Counts::Rows, "%1 row lacks its password",
     "%1 rows lack their passwords", "Passwords are not stored. Open the original list, and fetch that."},
    {"unread-sitemap", Verdict::Mismatch, Severity::Error, Counts::Rows, "%1 sitemap could not be read",
     "%1 sitemaps could not be read", "Its pages were not checked. Fix it, and check again."},
    {"max-pages", Verdict::Unchecked, Severity::Warning, Counts::Rows,
     "%1 link is past the limit of the crawl", "%1 links are past the limit of the crawl",
     "The site was not checked in full. Allow more pages, and check again.", Cause::None,
     "The limit is under Pace."},
    {"robots-unread", Verdict::Unchecked, Severity::Warning, Counts::Rows,
     "%1 link was left out since robots.txt failed", "%1 links were left out since robots.txt failed",
     "The site was not crawled. Fix its robots.txt, or check again later.", Cause::None,
     "For your own site, robots.txt can be ignored under Access."},
    {"robots", Verdict::Skipped},
    {"skip", Verdict::Skipped},
    {"non-web", Verdict::Skipped},
};

} // namespace batchfetch
