import { UserError } from "../basics/errors.ts";
import type { InputFile } from "./input.ts";
import { enforce } from "./limits.ts";

export function gunzipped(file: InputFile): InputFile {
  return {
    name: file.name,
    async *chunks() {
      const packed = file.chunks()[Symbol.asyncIterator]();
      const stream = new ReadableStream({
        async pull(controller) {
          const next = await packed.next();
          next.done ? controller.close() : controller.enqueue(next.value.slice());
        },
        cancel: async () => void (await packed.return?.()),
      });
      let size = 0;
      try {
        for await (const chunk of stream.pipeThrough(new DecompressionStream("gzip"))) {
          size += chunk.length;
          enforce("unpackedSize", size);
          yield chunk;
        }
      } catch (error) {
        throw error instanceof UserError
          ? error
          : new UserError("It is a gzip file that is damaged or cut short. Copy it again.");
      }
    },
  };
}
