import { Markup } from "../markup.ts";

export const STYLE = new Markup(`
:root { color-scheme: light dark; --surface: #fff; --panel: #f5f5f2; --line: #dedfdb; --text: #1c2024; --muted: #5a626b;
  --fail: #b3261e; --warn: #8a5a00; --pass: #2b6e4a; }
@media screen and (prefers-color-scheme: dark) {
  :root { --surface: #16191c; --panel: #1f2327; --line: #33393f; --text: #e7e9eb; --muted: #a0a8b1;
    --fail: #f2958c; --warn: #e0b45c; --pass: #7cc49b; }
}
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0 auto; max-width: 1120px; padding: 40px 24px; background: var(--surface); color: var(--text);
  font: 14px/1.5 "IBM Plex Sans", system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 28px; line-height: 1.2; }
h2 { margin: 40px 0 12px; font-size: 20px; }
h3 { margin: 0; font-size: 16px; }
h1, h2, h3, th, strong { font-weight: 600; }
h2, h3 { break-after: avoid; }
p { margin: 4px 0 8px; }
a { color: inherit; text-decoration-color: var(--line); text-underline-offset: 3px; }
.muted, th, footer { color: var(--muted); }
.failed, .error, .high, .critical { color: var(--fail); }
.medium { color: var(--warn); }
.passed { color: var(--pass); }
.verdict { display: flex; gap: 24px; align-items: center; margin: 24px 0 12px; padding: 16px 24px; background: var(--panel); border-radius: 4px; }
.verdict p { margin: 0; }
.score { font-size: 40px; font-weight: 600; line-height: 1; }
.outcome { font-size: 16px; font-weight: 600; }
section:not(.table) { margin-top: 48px; padding-top: 32px; border-top: 2px solid var(--line); break-before: page; }
article { padding: 20px 0 8px; border-top: 1px solid var(--line); break-inside: avoid; }
article header { display: flex; gap: 16px; justify-content: space-between; align-items: baseline; }
article header span { white-space: nowrap; }
summary { padding: 12px 0; color: var(--muted); cursor: pointer; }
details .flagged { background: var(--panel); }
figure { margin: 12px 0; }
svg { max-width: 100%; height: auto; }
.table { margin: 12px 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 13px; }
th, td { padding: 4px 8px; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; unicode-bidi: plaintext; }
th { font-size: 12px; }
td { white-space: pre-wrap; }
article table { width: auto; min-width: 50%; }
.table + article { border-top: 0; }
.stray { color: var(--warn); font-weight: 600; }
td.code { white-space: pre; }
tr { break-inside: avoid; }
.number { width: 1%; text-align: right; white-space: nowrap; }
.flagged { background: color-mix(in srgb, var(--fail) 12%, transparent); }
footer { margin-top: 40px; font-size: 12px; }
@page { margin: 16mm; }
@media print { body { max-width: none; padding: 0; font-size: 12px; } table, th { font-size: 10px; } .table { overflow: visible; }
  th, td { padding: 2px 8px 2px 2px; } td { max-width: 24em; }
  details::details-content { content-visibility: visible; } section:not(.table) { margin-top: 0; padding-top: 0; border-top: 0; }
  table:has(th:nth-child(9)) th:not(.number) { overflow-wrap: anywhere; } }
`);
