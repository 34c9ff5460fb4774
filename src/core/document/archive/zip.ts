import { strToU8, Unzip, UnzipInflate, unzipSync, zipSync } from 'fflate';
import { LIMIT_MESSAGES, LIMITS } from '../../base/limits';

/** Deflate grows by about 1,000 times at most, so one step cannot go far past the limit. */
const STEP_BYTES = 4096;
const MOST_UNPACKED = 5 * LIMITS.fileBytes;
const TOO_MUCH = 'The files that are needed from the zip come to more than the limit of 50 MB.';
const DAMAGED = 'The zip is damaged or cut off.';

/** A file that is linked from above the document's folder gets folders of its own name to climb out of. */
export function zipOf(files: ReadonlyMap<string, string>): Uint8Array<ArrayBuffer> {
  const climbOf = (path: string): number => path.split('/').filter((part) => part === '..').length;
  const depth = [...files.keys()].reduce((most, path) => Math.max(most, climbOf(path)), 0);
  const entries = [...files].map(([path, text]) => [
    'workflow/'.repeat(depth - climbOf(path)) + path.replace(/^(?:\.\.\/)+|^\//, ''),
    strToU8(text),
  ]);
  return zipSync(Object.fromEntries(entries));
}

/** Unpacks only the files that are asked for, and stops at the limit whatever size the zip claims for them. */
export class ZipReader {
  private readonly claimedSizes = new Map<string, number>();
  private unpacked = 0;

  constructor(private readonly bytes: Uint8Array) {
    try {
      unzipSync(bytes, { filter: ({ name, originalSize }) => !this.claimedSizes.set(name, originalSize) });
    } catch {
      throw new Error(DAMAGED);
    }
  }

  get paths(): string[] {
    return [...this.claimedSizes.keys()].filter((path) => !path.endsWith('/'));
  }

  /** Each file's bytes in pieces, or the reason why it is refused. A file that is not there has no entry. */
  read(paths: readonly string[]): Map<string, Uint8Array<ArrayBuffer>[] | string> {
    const files = new Map<string, Uint8Array<ArrayBuffer>[] | string>();
    const wanted = new Set<string>();
    for (const path of paths.filter((name) => this.claimedSizes.has(name))) {
      const isTooLarge = (this.claimedSizes.get(path) ?? 0) > LIMITS.fileBytes;
      files.set(path, isTooLarge ? LIMIT_MESSAGES.fileBytes : DAMAGED);
      if (!isTooLarge) wanted.add(path);
    }
    let refusal: string | undefined;
    const stream = new Unzip((file) => {
      if (!wanted.has(file.name)) return;
      const pieces: Uint8Array<ArrayBuffer>[] = [];
      let size = 0;
      file.ondata = (error, piece, isLast) => {
        if (error) return void (refusal ??= DAMAGED);
        pieces.push(piece);
        size += piece.length;
        this.unpacked += piece.length;
        if (size > LIMITS.fileBytes) refusal ??= `${file.name}: ${LIMIT_MESSAGES.fileBytes}`;
        if (this.unpacked > MOST_UNPACKED) refusal ??= TOO_MUCH;
        if (isLast && wanted.delete(file.name) && size === this.claimedSizes.get(file.name))
          files.set(file.name, pieces);
      };
      file.start();
    });
    stream.register(UnzipInflate);
    for (let at = 0; at < this.bytes.length && wanted.size > 0; at += STEP_BYTES) {
      try {
        stream.push(this.bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= this.bytes.length);
      } catch {
        refusal ??= DAMAGED;
      }
      if (refusal !== undefined) throw new Error(refusal);
    }
    return files;
  }
}
