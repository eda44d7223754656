import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { normalizePath, type Plugin, type Rolldown } from "vite";

const PACKAGE_FOLDER = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
const RULE = `\n\n${"-".repeat(78)}\n\n`;

/**
 * Build plugins that write the licences of all that the window bundles, for About.
 * Vite's `build.license` leaves out the worker, which holds most of it, and the fonts.
 */
export function licences(): { worker: Plugin; page: Plugin } {
  const folders = new Set<string>();

  function collect(bundle: Rolldown.OutputBundle, root: string): void {
    for (const output of Object.values(bundle)) {
      const sources =
        output.type === "chunk"
          ? output.moduleIds
          : output.originalFileNames.map((name) => resolve(root, name));
      for (const source of sources) {
        const folder = normalizePath(source).match(PACKAGE_FOLDER)?.[0];
        if (folder && existsSync(join(folder, "package.json"))) folders.add(folder);
      }
    }
  }

  return {
    worker: {
      name: "licences",
      generateBundle(_options, bundle) {
        collect(bundle, this.environment.config.root);
      },
    },
    page: {
      name: "licences",
      applyToEnvironment: ({ name }) => name === "client",
      generateBundle(_options, bundle) {
        collect(bundle, this.environment.config.root);
        const source = ["Assay includes this software.", ...[...folders].map(notice).sort()].join(RULE);
        this.emitFile({ type: "asset", fileName: "licences.txt", source });
      },
    },
  };
}

function notice(folder: string): string {
  const read = (file: string) => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license = "see below" } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => read(entry.name));
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}
