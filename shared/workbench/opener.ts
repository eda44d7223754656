import { UserError } from "../basics/errors.ts";
import { memoize } from "../basics/lists.ts";
import type { Step } from "../basics/progress.ts";
import { Cancelled } from "../basics/progress.ts";
import { quote } from "../basics/wording.ts";
import type { RunOptions } from "../check/check.ts";
import { type HostServices, open } from "../check/services.ts";
import type { Parcel } from "../delivery/parcel.ts";
import { MAX_KEPT_MEGABYTES } from "../history/kept.ts";
import { dateKey } from "../history/keys.ts";
import type { Belonging } from "../history/membership.ts";
import type { RunSummary } from "../history/run.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import type { InputFile } from "../read/input.ts";
import { fromBlob } from "../read/input.ts";
import type { OpenOptions, TableStore } from "../store/table-store.ts";
import { filesOf } from "../workspace/plan-files.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { contentOf } from "./content.ts";
import type { Siblings } from "./neighbours.ts";
import { Neighbourhood } from "./neighbours.ts";
import { paced } from "./pace.ts";
import { planOfRun, withSheet } from "./replay.ts";
import { openAsDelivery } from "./together.ts";

/** A browser ends a page that takes much more memory than such a file needs. */
const MAX_GIGABYTES = 2;

/** A file loses its identity on the way to the worker, so it travels with an id. */
export interface DroppedFile {
  id: string;
  file: File;
}

/** What to check a file as. */
export interface Placing {
  dataset: string;
  date: string;
  /** The run that the result takes the place of. */
  key?: string;
  sheet?: string;
  /** In place of the dataset's own: a draft, or the first plan of a new dataset. */
  plan?: WrittenPlan;
  delivery?: Belonging;
}

/** What to check a parcel as. */
export interface DeliveryPlacing {
  name: string;
  date: string;
  /** Its files came without a folder or archive around them. */
  areLoose?: boolean;
}

/** Opens the window's files as the workspace says to read them, and provides what work on them needs. */
export class Opener {
  /** The files that the window has, by `contentOf` their runs. */
  atHand: ReadonlyMap<string, DroppedFile> = new Map();
  #work = new AbortController();
  /** The table store knows a file by its identity. */
  readonly #inputs = new Map<string, InputFile>();
  readonly #madeAgain = memoize((name: string) => {
    const file = this.makeAgain(name);
    return file && { id: name, file };
  });
  readonly #filesOf = memoize((dataset: string) => filesOf(this.workspace, dataset));

  constructor(
    private readonly tables: TableStore,
    private readonly workspace: Workspace,
    private readonly onStep: (step: Step) => void,
    /** Gives a file that can be made again from its name, as the sample's can. */
    private readonly makeAgain: (name: string) => File | undefined,
  ) {}

  fileOf(run: RunSummary): DroppedFile | undefined {
    return this.atHand.get(contentOf(run)) ?? this.#madeAgain(run.file);
  }

  /** That of the work in hand. */
  get signal(): AbortSignal {
    return this.#work.signal;
  }

  cancel(): void {
    this.#work.abort();
    this.#work = new AbortController();
  }

  begin(dataset: string): HostServices {
    const progress = paced(this.onStep, this.#work.signal);
    return { tables: this.tables, fileNamed: this.#filesOf(dataset), allowMissingColumns: true, progress };
  }

  /** The services for a table that may name others. Left out, its siblings are those that were stored with it. */
  async #beginAmong(
    placing: Omit<Placing, "date"> & { date?: string },
    siblings?: Siblings,
  ): Promise<HostServices> {
    const services = this.begin(placing.dataset);
    const neighbourhood = new Neighbourhood(this.workspace, services, (run) => {
      const dropped = this.fileOf(run);
      return dropped && this.inputOf(dropped);
    });
    const neighbours = await neighbourhood.around(
      placing.dataset,
      siblings ?? (await neighbourhood.siblingsOf(placing)),
    );
    return { ...services, neighbours };
  }

  openParcel(parcel: Parcel<DroppedFile>, placing: Omit<DeliveryPlacing, "date">) {
    const files = parcel.files.map((dropped) => this.inputOf(dropped));
    return openAsDelivery(this.workspace, { ...parcel, files }, placing, this.begin(placing.name));
  }

  async optionsFor({ dataset, date, key, delivery }: Omit<Placing, "plan">): Promise<RunOptions> {
    const { history } = this.workspace;
    const before = await history.latest(dataset, dateKey(date));
    const earlier = before && this.fileOf(before);
    // Two large tables at once could end the page, so those are compared only on request.
    const previous =
      earlier && earlier.file.size <= MAX_KEPT_MEGABYTES * 1e6 ? this.inputOf(earlier) : undefined;
    return { dataset, date, key, now: new Date(), history, previous, delivery };
  }

  inputOf({ id, file }: DroppedFile): InputFile {
    if (file.size > MAX_GIGABYTES * 1e9) {
      throw new UserError(
        `${quote(file.name)} is past the window's limit of ${MAX_GIGABYTES} GB. Check it on the command line with “assay check”.`,
      );
    }
    const input = this.#inputs.get(id) ?? fromBlob(file.name, file);
    this.#inputs.set(id, input);
    return input;
  }

  async open(
    dropped: DroppedFile,
    placing: Omit<Placing, "date">,
    siblings?: Siblings,
    onRead?: OpenOptions["onRead"],
  ) {
    const services = await this.#beginAmong(placing, siblings);
    const plan = withSheet(await this.workspace.plan(placing.dataset, placing.plan), placing.sheet);
    return { opened: await open(this.inputOf(dropped), plan, services, onRead), plan, services };
  }

  async openRun(dropped: DroppedFile, dataset: string, key: string) {
    return this.openAsRun(this.inputOf(dropped), dataset, key);
  }

  async openAsRun(file: InputFile, dataset: string, key: string) {
    const { signal } = this.#work;
    const [run] = await this.workspace.history.runs(dataset, [key], ["summary", "detail", "plan"]);
    if (!run) throw new UserError("This run has been deleted, or could not be saved.");
    if (signal.aborted) throw new Cancelled();
    const [plan, services] = await Promise.all([
      planOfRun(this.workspace, run),
      this.#beginAmong(run.summary),
    ]);
    const opened = await open(file, plan, services);
    if (opened.fingerprint !== run.summary.fingerprint) {
      throw new UserError(
        `${quote(file.name)} does not hold the data of this run. Look for ${quote(run.summary.file)} as it was when it was checked.`,
      );
    }
    return { opened, plan, services, summary: run.summary };
  }
}
