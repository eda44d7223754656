#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../package.json";
import { messageOf, UserError } from "../shared/basics/errors.ts";
import { EXPR_SENSES } from "../shared/interop/importer.ts";
import { withEngine } from "./engines/isolated.ts";
import { ENGINES } from "./engines/start.ts";
import { parseMemory } from "./memory.ts";
import { DEFAULT_PORT } from "./serve/port.ts";
import { harmlessLines, print, warn } from "./terminal.ts";

const COULD_NOT_BE_DONE = 2;

// A check lasts seconds, and V8's optimizer would take a fifth of that processor time. With less to inline it is done sooner.
setFlagsFromString("--max-inlined-bytecode-size-cumulative=300 --no-turbo-loop-peeling");

const program = new Command("assay")
  .description("Finds what is wrong with a data file, why, and in which rows. Nothing leaves this machine.")
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (message, write) => write(harmlessLines(message)) })
  .addHelpText("after", "\nExample:\n  assay check orders_2026-03.csv")
  .addHelpText("after", "\nExit status: 0 the run passed, 1 it failed, 2 it could not be done.");

const command = (usage: string, description: string) =>
  program
    .command(usage)
    .description(description)
    .option("--json", "print one JSON document and nothing else");

const engineOption = (choices: readonly string[] = ENGINES) =>
  new Option("--engine <name>", "what runs the SQL (default: native DuckDB where installed)").choices(
    choices,
  );

const memoryOption = () =>
  new Option("--memory <size>", "keep a table that needs more than this, such as 2GB, on disk").argParser(
    parseMemory,
  );

const exprSenseOption = () =>
  new Option("--completeness-expr <marks>", "which rows a Griffin job's completeness expr marks")
    .choices(EXPR_SENSES)
    .default("bad");

const onFile = (usage: string, description: string, engines?: readonly string[]) =>
  command(usage, description)
    .option("--plan <file>", "settings and rules, a Table Schema or a data contract, in JSON or YAML")
    .option("--sheet <name>", "the sheet of a workbook (default: the first with a table)")
    .addOption(exprSenseOption())
    .addOption(engineOption(engines));

const onHistory = (usage: string, description: string) =>
  command(usage, description).requiredOption("--history <folder>", "the folder that keeps the runs");

const another = (value: string, earlier: string[] = []) => [...earlier, value];

// Each command loads only when it is called, and DuckDB starts meanwhile, which keeps the start quick.
const historyCommands = () => import("./commands/history.ts");

onFile(
  "check <files...>",
  "check a CSV, Excel, Parquet or JSON file; or several, a folder, a zip archive or an SQLite database as one delivery",
  [...ENGINES, "spark"],
)
  .option("--all-tables", "check every sheet of a workbook, as one delivery")
  .option("--table <name>", "report on this table of a delivery alone")
  .option("--history <folder>", "compare with the runs kept in this folder, and add this one")
  .option("--no-save", "with --history: compare, but add nothing")
  .option("--dataset <name>", "the series that the file belongs to (default: from its name)")
  .option("--date <when>", "the day or instant that the data stands for (default: from its name, else now)")
  .option(
    "--out <file>",
    "write a report: .html, .xlsx, .csv, .json, .xml (JUnit), or .md or .txt (to the sender); may repeat",
    another,
  )
  .option("--previous <file>", "compare row by row with this earlier file")
  .option("--finding <id>", "report only this finding; may repeat", another)
  .option("--no-values", "share-safe: leave every value of the file out of all output")
  .option("--cells <file>", "write every flagged cell as CSV")
  .addOption(memoryOption())
  .option(
    "--spark-arg <arg>",
    "with --engine spark: pass this on, as in --spark-arg=--master=yarn; may repeat",
    another,
  )
  .option("--print-sql", "with --engine spark: print the statements, and check nothing")
  .option("--timings", "say on standard error how long each stage took")
  .option("--all", "list every finding, not just the ten costliest")
  .addHelpText("after", "\nExample:\n  assay check orders_2026-03.csv --history history --out report.html")
  .action((files, options) =>
    withEngine(options, async (engine) =>
      (await import("./commands/check.ts")).checkCommand(files, options, engine),
    ),
  );

onFile("fix <file>", "write a clean copy of a file, by a plan's steps and the suggestions")
  .requiredOption(
    "--out <file>",
    "the clean file: in the source's format, or .csv, .xlsx, .parquet or .jsonl",
  )
  .addOption(
    new Option(
      "--suggestions <grade>",
      "take those of this grade or better (default: safe, or none if the plan has fixes)",
    ).choices(["none", "safe", "likely"]),
  )
  .option("--log <file>", "write every change as CSV")
  .option("--removed <file>", "write the rows that were taken out as CSV")
  .option("--save-plan <file>", "write the plan with all the steps that ran")
  .addHelpText("after", "\nExample:\n  assay fix orders.csv --out clean.csv --log changes.csv")
  .action((file, options) =>
    withEngine(options, async (engine) =>
      (await import("./commands/fix.ts")).fixCommand(file, options, engine),
    ),
  );

const names = (given: string) => given.split(",").map((name) => name.trim());

function tolerance(given: string): number {
  if (!(Number(given) >= 0 && Number.isFinite(Number(given))))
    throw new InvalidArgumentError("It must be a number, such as 0.01.");
  return Number(given);
}

command("diff <old> <new>", "compare two tables row by row; the status is 1 if they differ")
  .option(
    "--key <columns>",
    "what identifies a row, with commas between (default: the plan's key, else one is proposed)",
    names,
  )
  .option("--ignore <columns>", "columns to leave out", names)
  .option("--tolerance <number>", "numbers this close are the same", tolerance)
  .option("--plan <file>", "how to read both files, and their key")
  .option("--out <file>", "write a report: .html, .xlsx or .json; may repeat", another)
  .option("--cells <file>", "write every difference as CSV")
  .addOption(engineOption())
  .addHelpText("after", "\nExample:\n  assay diff march.csv april.csv --key id")
  .action((old, now, options) =>
    withEngine(options, async (engine) =>
      (await import("./commands/diff.ts")).diffCommand(old, now, options, engine),
    ),
  );

onFile("read <file>", "show how a file is understood, and its rows")
  .option("--all", "show every row")
  .action(async (file, options) => (await import("./commands/read.ts")).readCommand(file, options));

onFile("suggest <file>", "print a plan with the rules that a file suggests")
  .addOption(memoryOption())
  .addHelpText("after", "\nExample:\n  assay suggest orders.csv > orders.plan.json")
  .action((file, options) =>
    withEngine(options, async (engine) =>
      (await import("./commands/suggest.ts")).suggestCommand(file, options, engine),
    ),
  );

command(
  "query <sql> <files...>",
  "run one SELECT over files; each is a table of its name, and a single one is also “data”",
)
  .option("--out <file>", "write the result: .csv, .xlsx or .json; may repeat", another)
  .option("--all", "show every row")
  .addOption(engineOption())
  .addHelpText(
    "after",
    '\nExample:\n  assay query "SELECT region, sum(total) FROM data GROUP BY ALL" orders.csv',
  )
  .action((source, files, options) =>
    withEngine(options, async (engine) =>
      (await import("./commands/query.ts")).queryCommand(source, files, options, engine.warmUp()),
    ),
  );

command("griffin <job>", "run an Apache Griffin batch job on local files")
  .option("--records <folder>", "write each record output there, as NAME.json")
  .option("--date <when>", "the job's time stamp (default: now)")
  .addOption(exprSenseOption())
  .addOption(engineOption())
  .action((job, options) =>
    withEngine(options, async (engine) =>
      (await import("./commands/griffin.ts")).griffinCommand(job, options, engine),
    ),
  );

onHistory("review <finding>", "record a decision on a finding, named by its id")
  .requiredOption("--dataset <name>", "the finding's dataset")
  .addOption(
    new Option("--as <decision>", "it is normal, a real fault, or mended at the source").choices([
      "accepted",
      "confirmed",
      "resolved",
    ]),
  )
  .option("--always", "accept this kind of finding in these columns, whatever it holds")
  .option("--note <text>", "why")
  .addOption(new Option("--undo", "take back the last decision on it").conflicts("as"))
  .action(async (finding, options) => (await historyCommands()).reviewCommand(finding, options));

onHistory("scores", "show each dataset's latest score, and their weighted score").action(async (options) =>
  (await historyCommands()).scoresCommand(options),
);

onHistory("backup <file>", "save a whole history as one file").action(async (file, options) =>
  (await historyCommands()).backupCommand(file, options),
);

onHistory("restore <file>", "add what a backup holds to a history").action(async (file, options) =>
  (await historyCommands()).restoreCommand(file, options),
);

onHistory("delete <dataset>", "delete a dataset's runs and all that was kept from them")
  .option("--date <when>", "only the run of this date, with its revisions")
  .option("--yes", "don't ask first")
  .action(async (dataset, options) => (await historyCommands()).deleteCommand(dataset, options));

program
  .command("open [file]")
  .description("open the workbench in the browser")
  .option(
    "--port <number>",
    "the port on this machine; the browser keeps a separate history for each",
    Number,
    DEFAULT_PORT,
  )
  .option("--no-launch", "only print the address")
  .action(async (file, options) => {
    const { url } = await (await import("./serve/open.ts")).openWorkbench({ file, ...options });
    print(`Assay is open at ${url}`, "Press Ctrl+C to stop.");
  });

// A reader that has seen enough, such as `head`, closes the pipe. The run is still saved and gives its status.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  warn(`Cannot write the output: ${error.message}`);
  process.on("exit", () => process.exit(COULD_NOT_BE_DONE));
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof UserError) warn(error.message);
  else if (!(error instanceof CommanderError)) warn(`Assay could not finish: ${messageOf(error)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_BE_DONE;
}
