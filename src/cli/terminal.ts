export const EXIT = { fine: 0, found: 1, misuse: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Where a command prints. Each call is given whole lines. */
export interface Terminal {
  out(text: string): void;
  err(text: string): void;
}

/** A wrong call or an unusable file: the message is printed as it is, and the exit code is 2. */
export class Failure extends Error {}

/** A document's text with nothing in it that a terminal would act on. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\t]/gu, '\uFFFD');

export const asLines = (lines: readonly string[]): string => lines.map((line) => `${printable(line)}\n`).join('');
export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** For a command that goes on with its other files: prints a `Failure`, and gives undefined in its place. */
export async function reportingFailure<T>(terminal: Terminal, work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    terminal.err(asLines([error.message]));
    return undefined;
  }
}
