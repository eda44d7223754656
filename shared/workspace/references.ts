import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { hashOf } from "../basics/hash.ts";
import { quote } from "../basics/wording.ts";
import type { History } from "../history/history.ts";
import type { ReferenceTable } from "../rules/references.ts";
import { Records } from "./records.ts";

export const MAX_REFERENCE_MEGABYTES = 20;
/** As many bytes as a call takes arguments. */
const BYTES_PER_CALL = 2 ** 14;

const Listing = z.object({ name: z.string(), digest: z.string() });
const Content = z.object({ name: z.string(), base64: z.string() });

/** Whether a key among the settings is that of a file's bytes. Its listing has a digest of them. */
export const isFileContent = (key: string): boolean => key.startsWith("content-");

/** Copies of the files that the rules of a dataset, or of the libraries, look values up in. Contents are kept apart, so that listing loads none. */
export class ReferenceFiles {
  readonly listings: Records<z.infer<typeof Listing>>;
  readonly #contents: Records<z.infer<typeof Content>>;

  constructor(history: History, dataset: string) {
    this.listings = new Records(history, dataset, "reference", Listing);
    this.#contents = new Records(history, dataset, "content", Content);
  }

  async get(name: string): Promise<File | undefined> {
    const content = await this.#contents.get(name);
    return content && new File([bytesOf(content.base64)], name);
  }

  async put(file: File): Promise<void> {
    const { name, size } = file;
    if (size > MAX_REFERENCE_MEGABYTES * 1e6) {
      throw new UserError(
        `${quote(name)} is past the limit of ${MAX_REFERENCE_MEGABYTES} MB for a reference file. Keep only the columns that rules need, or compress it with gzip.`,
      );
    }
    const base64 = base64Of(new Uint8Array(await file.arrayBuffer()));
    await this.#contents.put({ name, base64 });
    await this.listings.put({ name, digest: hashOf([base64]) });
  }

  async remove(name: string): Promise<void> {
    await this.listings.remove(name);
    await this.#contents.remove(name);
  }

  async all(): Promise<File[]> {
    return (await this.#contents.all()).map(({ name, base64 }) => new File([bytesOf(base64)], name));
  }

  async digestOf(path: string): Promise<string | undefined> {
    return (await this.listings.get(fileNameOf(path)))?.digest;
  }

  /** Removes the files that none of these tables is read from. */
  async keepOnly(tables: readonly ReferenceTable[]): Promise<void> {
    for (const { name } of await this.listings.all()) {
      if (!tables.some(({ file }) => fileNameOf(file) === name)) await this.remove(name);
    }
  }
}

function base64Of(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += BYTES_PER_CALL) {
    text += String.fromCharCode(...bytes.subarray(at, at + BYTES_PER_CALL));
  }
  return btoa(text);
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/** A plan from elsewhere may name folders, which the workspace does not have. */
export const fileNameOf = (path: string): string => path.replace(/^.*[\\/]/, "");
