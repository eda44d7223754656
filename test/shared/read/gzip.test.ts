import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { gunzipped } from "../../../shared/read/gzip.ts";
import { times } from "../../support/check.ts";
import { inChunks } from "../../support/formats.ts";

const MEMBER_BYTES = 10_000_000;
const member = gzipSync(Buffer.alloc(MEMBER_BYTES, "1,a\n"));

/** How much of so many members is unpacked, and the error that ends it. */
async function unpack(members: number, statedSize = MEMBER_BYTES) {
  const bytes = Buffer.concat(times(members, () => member));
  bytes.writeUInt32LE(statedSize, bytes.length - 4);
  let size = 0;
  try {
    for await (const chunk of gunzipped(inChunks(bytes, [2 ** 20])).chunks()) size += chunk.length;
    return { size };
  } catch (error) {
    return { size, message: error.message };
  }
}

test.each([
  ["far past the limit", 500, MEMBER_BYTES],
  ["just past the limit, and says so", 205, 205 * MEMBER_BYTES],
])("refuses a file that is %s by its first tenth", async (_, members, statedSize) => {
  const { size, message } = await unpack(members, statedSize);
  expect(message).toContain("limit of 2,000 MB once unpacked");
  expect(size).toBeLessThanOrEqual(200_000_000);
});

test("calls a small file that states a vast size damaged", async () => {
  expect((await unpack(21, 4_000_000_000)).message).toContain("damaged");
});

test("lets go of a file that is not read to its end", async () => {
  const [bytes, closed] = [gzipSync(Buffer.alloc(2 ** 21), { level: 0 }), vi.fn()];
  async function* chunks() {
    try {
      yield bytes;
    } finally {
      closed();
    }
  }
  for await (const _ of gunzipped({ name: "a.gz", chunks }).chunks()) break;
  await vi.waitFor(() => expect(closed).toHaveBeenCalled());
});
