import { DecodeUTF8 } from 'fflate';
import type { RunLog } from '../dry-run/real-run/log';
import { StateLogReader } from '../languages/barnum/run/state-log';

export { startsLikeStateLog as startsLikeRunLog } from '../languages/barnum/run/state-log';

/** A log is read and never edited, so it may be much larger than a document. */
export const MOST_LOG_BYTES = 200_000_000;
export const LOG_TOO_LARGE = 'The log is larger than the limit of 200 MB.';
export const LOG_WITHOUT_CONFIG =
  'It is empty, or ends before its first line does. A Barnum state log starts with a line that holds its config.';

/** A file with this ending is taken for a log, whatever it holds. */
export const LOG_ENDING = /\.(?:ndjson|jsonl)$/i;
/** The command's route for the log that it serves, and the name of that route's token in the page's address. */
export const LOG_ROUTE = 'log';
export const LOG_PARAMETER = 'log';

/** The bytes of a log from an offset to its present end. */
export type ReadLogFrom = (offset: number) => AsyncIterable<Uint8Array>;

/** So much is read twice, to see whether the file is still the one that was being followed. */
const OVERLAP = 4096;

function joined(a: Uint8Array, b: Uint8Array): Uint8Array {
  const both = new Uint8Array(a.length + b.length);
  both.set(a);
  both.set(b, a.length);
  return both;
}

/** Reads a log that may still grow, or be started afresh by the next run. */
export class LogFollower {
  private reader = new StateLogReader();
  private decoder = this.newDecoder();
  private length = 0;
  private tail: Uint8Array = new Uint8Array();
  private log: RunLog | undefined;

  constructor(private readonly readFrom: ReadLogFrom) {}

  /** The log as it is now: the same object if nothing is new, and undefined if it has no config yet. */
  async read(): Promise<RunLog | undefined> {
    if (!(await this.readOn())) {
      this.forget();
      return this.read();
    }
    this.log ??= this.orForget(() => this.reader.log());
    return this.log;
  }

  private forget(): void {
    this.reader = new StateLogReader();
    this.decoder = this.newDecoder();
    this.length = 0;
    this.tail = new Uint8Array();
    this.log = undefined;
  }

  /** After a damaged line the reader cannot go on, so the next reading starts at the beginning. */
  private orForget<T>(reading: () => T): T {
    try {
      return reading();
    } catch (error) {
      this.forget();
      throw error;
    }
  }

  /** A piece may end in the middle of a character. */
  private newDecoder(): DecodeUTF8 {
    return new DecodeUTF8((text) => this.reader.add(text));
  }

  /** False if what was read before is no longer there. */
  private async readOn(): Promise<boolean> {
    let expected = this.tail;
    for await (const chunk of this.readFrom(this.length - expected.length)) {
      const repeated = chunk.subarray(0, expected.length);
      if (repeated.some((byte, index) => byte !== expected[index])) return false;
      expected = expected.subarray(repeated.length);
      const fresh = chunk.subarray(repeated.length);
      if (this.length + fresh.length > MOST_LOG_BYTES) throw new Error(LOG_TOO_LARGE);
      this.length += fresh.length;
      if (fresh.length > 0) this.log = undefined;
      this.tail = joined(this.tail, fresh.subarray(-OVERLAP)).slice(-OVERLAP);
      this.orForget(() => this.decoder.push(fresh));
    }
    return expected.length === 0;
  }
}
