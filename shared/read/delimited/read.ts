import { Problem } from "../../basics/problem.ts";
import { CellsBuilder } from "../../table/builder.ts";
import { buildWithoutFooter } from "../frame/footer.ts";
import { noHeaderAt } from "../frame/header.ts";
import type { TableReader } from "../table.ts";
import { RowCollector } from "./collector.ts";
import { findLayout } from "./dialect.ts";

/** A smaller file is read before a second thread would be of use. */
const LEAST_BYTES_TO_SHARE = 2 ** 24;
const CHUNKS_IN_FLIGHT = 16;

export const readDelimited: TableReader = async (file, { settings, progress, startAssistant }) => {
  const layout = await findLayout(file, settings);
  if (!layout) throw new Problem("It is empty: it holds nothing but blank lines. Export it again.");
  const assistant = (file.size ?? 0) >= LEAST_BYTES_TO_SHARE ? startAssistant?.() : undefined;
  const rows = new RowCollector(layout, { first: 0, step: assistant ? 2 : 1 });
  const sent = [assistant?.begin(layout, { first: 1, step: 2 })];
  let bytesRead = 0;
  for await (const chunk of file.chunks()) {
    bytesRead += chunk.length;
    const done = file.size && Math.min(1, bytesRead / file.size);
    if (sent.push(assistant?.feed(chunk, done)) > CHUNKS_IN_FLIGHT) await sent.shift();
    rows.feed(chunk);
    rows.builder.expect(done);
    await progress({ label: "Reading", done, rows: rows.builder.rows });
  }
  rows.end();
  await Promise.all(sent);
  for (const [at, cells] of (await assistant?.finish()) ?? [])
    rows.builder.columns[at] = CellsBuilder.holding(cells);

  const { delimiter = ",", headerRow } = layout;
  if (!rows.names) throw noHeaderAt(headerRow);
  return buildWithoutFooter(rows.builder, { format: "csv", delimiter, headerRow }, rows.names);
};
