/** Bytes of a file. Long runs of the source stay views of it, since Node copies whatever goes into or out of a Blob. */
export type Piece = Blob | Uint8Array<ArrayBuffer>;

export interface CleanCopy {
  pieces: Piece[];
  notes: string[];
}

export async function* chunksOf({ pieces }: CleanCopy): AsyncGenerator<Uint8Array> {
  for (const piece of pieces) yield* piece instanceof Blob ? piece.stream() : [piece];
}
