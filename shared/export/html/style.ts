import { shorten } from "../../basics/wording.ts";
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
section:not(.table) { margin-top: 48px; padding-top: 32px; border-top: 2px solid var(--line); }
article { padding: 20px 0 8px; border-top: 1px solid var(--line); }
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
.number { width: 1%; text-align: right; white-space: nowrap; }
.flagged { background: color-mix(in srgb, var(--fail) 12%, transparent); }
footer { margin-top: 40px; font-size: 12px; }
.paper { display: none; }
@page { margin: 16mm; color: #5a626b; font: 9px "IBM Plex Sans", system-ui, sans-serif;
  @bottom-right { content: counter(page) " of " counter(pages); white-space: nowrap; } }
@media print {
  body { max-width: none; padding: 0; font-size: 11px; }
  h1 { font-size: 24px; }
  h2 { margin: 24px 0 8px; font-size: 16px; }
  h3 { font-size: 13px; }
  p { margin: 2px 0 4px; }
  a { text-decoration: none; }
  .verdict { margin-top: 16px; padding: 12px 16px; }
  section:not(.table) { margin-top: 0; padding-top: 0; border-top: 0; break-before: page; }
  article { margin-top: 20px; padding: 0; border-top: 0; }
  summary { margin-top: 24px; padding: 0; font-size: 16px; font-weight: 600; list-style: none; }
  details::details-content { content-visibility: visible; }
  figure { max-width: 560px; margin: 8px 0; }
  footer { margin-top: 16px; font-size: 9px; }

  .screen { display: none; }
  .paper { display: block; }
  .paper table { width: 100%; }
  .table { margin: 8px 0; overflow: visible; }
  table, th { font-size: 10px; line-height: 1.35; }
  caption { padding: 10px 0 2px; color: var(--muted); font-size: 9px; text-align: left; }
  th, td { padding: 2px 0.5em; }
  th { min-width: calc(var(--least) * 0.62em + 1em); border-bottom-color: var(--muted); vertical-align: bottom; }
  th.long, td.long { overflow-wrap: anywhere; white-space: pre-wrap; }
  tr:has(+ .joined) td { border-bottom: 0; }

  /* A long finding may go on overleaf, but no heading, row or remark is left on its own. */
  h2, summary, article header, article header + p, article p:has(+ figure, + .table), caption, thead,
  tbody tr:nth-child(-n + 2):not(:last-child) { break-after: avoid; }
  tbody tr:nth-last-child(-n + 2):not(:first-child), .joined, .table + p, footer { break-before: avoid; }
  article header, article p, figure, tr { break-inside: avoid; }
}
`);

const TITLE_LENGTH = 80;

/** Names the report at the foot of each printed page. Escapes keep the title from ending its string or the styles. */
export function runningTitle(title: string): Markup {
  const text = shorten(title, TITLE_LENGTH).replace(
    /[^\p{L}\p{N} ]/gu,
    (character) => `\\${character.codePointAt(0)?.toString(16)} `,
  );
  return new Markup(`@page { @bottom-left { content: "${text}"; } }\n`);
}
