import { resolve } from 'node:path';
import { counted } from '@core/base/text/wording';
import { detectFormat } from '@core/document/read';
import { mergeDocuments } from '@core/merge';
import { errorCode, explained, readText } from './disk';
import { git, whyGitFailed } from './repository/git';
import { asLines, EXIT, Failure, type ExitCode, type Terminal } from './terminal';
import { writeWhole } from './write-whole';

export interface MergeOptions {
  readonly markerSize: number;
  /** The file's own name. Git gives a driver temporary files, whose names have no ending. */
  readonly name?: string;
}

/** `git merge-file` exits with the number of conflicts up to this, and with more if it fails. */
const MOST_CONFLICTS_COUNTED = 127;

/** Gives the number of conflicts. */
async function mergeLinesWithGit(base: string, ours: string, theirs: string, markerSize: number): Promise<number> {
  const labels = ['ours', 'base', 'theirs'].flatMap((label) => ['-L', label]);
  const files = [ours, base, theirs].map((file) => resolve(file));
  try {
    await git('.', 'merge-file', `--marker-size=${markerSize}`, ...labels, '--', ...files);
    return 0;
  } catch (error) {
    const status = Number(errorCode(error));
    if (status <= MOST_CONFLICTS_COUNTED) return status;
    throw new Failure(`Cannot merge the lines of ${ours}. ${whyGitFailed(error)}`);
  }
}

/** Undefined for a file that is there, but is too large or no UTF-8. Git can still merge its lines. */
const textOf = (file: string): Promise<string | undefined> =>
  explained(
    `Cannot read ${file}`,
    readText(file).catch((error: unknown) =>
      error instanceof Failure || errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? undefined
        : Promise.reject(error),
    ),
  );

export async function mergeFiles(
  files: { readonly base: string; readonly ours: string; readonly theirs: string },
  { markerSize, name = files.ours }: MergeOptions,
  terminal: Terminal,
): Promise<ExitCode> {
  const [base, mine, theirs] = [await textOf(files.base), await textOf(files.ours), await textOf(files.theirs)];
  const merged =
    base === undefined || mine === undefined || theirs === undefined
      ? undefined
      : mergeDocuments(detectFormat(name, mine), { base, mine, theirs }, markerSize);
  if (merged) await explained(`Cannot write ${files.ours}`, writeWhole(files.ours, merged.text));
  else terminal.err(asLines([`warning: A version of ${name} does not parse, so git merges its lines instead.`]));
  const conflicts = merged?.conflicts ?? (await mergeLinesWithGit(files.base, files.ours, files.theirs, markerSize));
  if (conflicts === 0) return EXIT.fine;
  terminal.err(
    asLines([`${counted(conflicts, 'conflict')} in ${name}. Open it in the designer, or edit between the markers.`]),
  );
  return EXIT.found;
}
