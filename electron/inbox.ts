/** Holds handed files while the page is not there to take them: at launch, and after a crash. */
export class Inbox {
  #waiting: string[] = [];
  #deliver?: (paths: string[]) => void;

  add(paths: string[]): void {
    this.#waiting.push(...paths);
    if (this.#deliver && this.#waiting.length > 0) this.#deliver(this.#waiting.splice(0));
  }

  connect(deliver: (paths: string[]) => void): void {
    this.#deliver = deliver;
    this.add([]);
  }

  disconnect(): void {
    this.#deliver = undefined;
  }
}
