#pragma once

#include <QStringView>

namespace batchfetch {

/// The style sheet of the HTML report. An element with a verdict as its class has that verdict's colour in
/// --tone.
inline constexpr QStringView reportStyle = uR"(
:root { color-scheme: light dark; --page: #fff; --card: #f5f7f9; --text: #1c2430; --muted: #566170;
  --line: #dde2e8; --link: #1558b0; --ok: #17773a; --redirected: #1a5fc0; --broken: #c42433;
  --mismatch: #8a35b5; --unsure: #946000; --unchecked: #626b75; --skipped: #6b7480 }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #15181d; --card: #1f242b; --text: #e6e9ee; --muted: #a3adba; --line: #333b45;
    --link: #8cbcff; --ok: #5fd085; --redirected: #7ab5ff; --broken: #ff8585; --mismatch: #d79df5;
    --unsure: #f0bd4f; --unchecked: #aab2bb; --skipped: #8b95a1 } }
.ok { --tone: var(--ok) } .redirected { --tone: var(--redirected) } .broken { --tone: var(--broken) }
.mismatch { --tone: var(--mismatch) } .unsure { --tone: var(--unsure) }
.unchecked { --tone: var(--unchecked) } .skipped { --tone: var(--skipped) }
* { box-sizing: border-box }
body { max-width: 62rem; margin: 0 auto; padding: 2.5rem 1.25rem; background: var(--page); color: var(--text);
  font: 1rem/1.5 system-ui, "Segoe UI", Roboto, Arial, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 2em; line-height: 1.2 }
h2 { margin: 2.2em 0 .6em; padding-bottom: .3em; border-bottom: 1px solid var(--line); font-size: 1.3em }
h3 { margin: 0; font-size: 1.08em }
p { margin: .25em 0 }
a { color: var(--link); text-decoration: none } a:hover { text-decoration: underline }
ul { margin: .4em 0; padding-left: 1.3em }
small, .muted, footer { color: var(--muted) }
small { display: block; font-size: .875em }
.kind { color: var(--muted); font-size: .8em; font-weight: 600; letter-spacing: .08em; text-transform: uppercase }
.lead { margin: 1.3em 0 .6em; font-size: 1.25em; font-weight: 600 }
svg { display: block; width: 100%; height: 1.3em; border-radius: .3em }
rect { fill: var(--tone); stroke: var(--page); stroke-width: 2px }
.counts { display: grid; grid-template-columns: repeat(auto-fit, minmax(7.5em, 1fr)); gap: .6em; margin: .8em 0;
  padding: 0; list-style: none }
.counts li { padding: .5em .8em; border-top: 3px solid var(--tone); border-radius: .3em; background: var(--card) }
.counts b { display: block; color: var(--tone); font-size: 1.6em; line-height: 1.25 }
nav ul { margin-top: 1.2em } nav li::marker { color: var(--tone) }
section { margin: 1.6em 0 }
section > header { padding-left: .8em; border-left: 4px solid var(--tone, var(--line)); break-inside: avoid }
.tag { margin-left: .4em; padding: 0 .5em; border: 1px solid; border-radius: 1em; color: var(--tone);
  font-size: .75rem; font-weight: 600; white-space: nowrap; vertical-align: .1em }
table { width: 100%; margin-top: .6em; border-collapse: collapse; table-layout: fixed; font-size: .94em }
th { color: var(--muted); font-size: .85em; font-weight: 600; text-align: left }
th, td { padding: .35em .9em .35em 0; border-bottom: 1px solid var(--line); vertical-align: top }
th:nth-child(2) { width: 8em } th:nth-child(3) { width: 22% } td:nth-child(3) { padding-right: 0; font-size: .9em }
img { float: right; width: 200px; max-width: 40%; margin: .15em 0 .15em .8em; border: 1px solid var(--line) }
.cells { color: var(--text) } .cells i { color: var(--muted); font-style: normal }
.shared { margin-top: .5em; padding-left: calc(.9em + 4px); break-inside: avoid }
footer { margin-top: 3em; font-size: .85em }
@media screen and (max-width: 40rem) {
  body { padding-top: 1.5rem } h1 { font-size: 1.55em } thead { display: none }
  table, tbody, tr, td { display: block } td { padding: 0; border: 0 }
  tr { display: flow-root; padding: .6em 0; border-bottom: 1px solid var(--line) }
  td + td { display: inline } td:nth-child(2):not(:empty) { margin-right: .6em; font-weight: 600 } }
@page { margin: 15mm }
@media print {
  html { font-size: 9.5pt } body { max-width: none; padding: 0 } tr { break-inside: avoid }
  h2, header:not(:last-child), .shared { break-after: avoid } th, td { padding-block: .2em } }
)";

} // namespace batchfetch
