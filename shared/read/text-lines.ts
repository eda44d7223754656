import type { InputFile } from "./input.ts";
import { enforce } from "./limits.ts";

/** The lines that each chunk completes. */
export async function* textLines(file: InputFile): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = "";
  let endedInReturn = false;
  for await (const chunk of file.chunks()) {
    const text = decoder.decode(chunk, { stream: true });
    const lines = text.slice(Number(endedInReturn && text.startsWith("\n"))).split(/\r\n?|\n/);
    endedInReturn = text.endsWith("\r");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    enforce("lineSize", unfinished.length);
    yield lines;
  }
  if (unfinished) yield [unfinished + decoder.decode()];
}
