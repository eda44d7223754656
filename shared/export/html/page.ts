import { type Markup, markup } from "../markup.ts";
import { runningTitle, STYLE } from "./style.ts";

/** One page that opens offline, runs no script and prints well. */
export function pageOf(title: string, body: Markup): Blob {
  const page = markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title} · Assay</title>
<style>${STYLE}${runningTitle(title)}</style>
</head>
<body><main>
${body}</main>
<footer>Made by Assay. Rows count the data from 1; lines are as an editor or a spreadsheet shows them.</footer>
</body>
</html>
`;
  return new Blob([page.text], { type: "text/html" });
}
