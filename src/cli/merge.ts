import { resolve } from 'node:path';
import { counted } from '@core/base/text/wording';
import type { ThreeVersions } from '@core/base/three-way';
import { languageOf } from '@core/document/languages';
import { detectFormat } from '@core/document/read';
import { mergeDocuments, type MergedDocument } from '@core/merge';
import { isRefusal, refuse, type Refusal } from '@core/model/command';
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

/** The merge, or why only the lines can be merged. */
function mergeByMeaning(
  name: string,
  { base, mine, theirs }: ThreeVersions<string | undefined>,
  markerSize: number,
): MergedDocument | Refusal {
  if (base === undefined || mine === undefined || theirs === undefined)
    return refuse('A version of it is too large, or is not UTF-8.');
  const format = detectFormat(name, mine);
  if (![mine, theirs].some((text) => languageOf(format).files.isDocument(text)))
    return refuse('It is no Barnum config.');
  try {
    return mergeDocuments(format, { base, mine, theirs }, markerSize) ?? refuse('A version of it does not parse.');
  } catch (error) {
    // After a crash git would leave our version without markers, and it would look as if theirs had nothing to add.
    return refuse(`The merge by meaning failed: ${String(error)}`);
  }
}

export async function mergeFiles(
  files: { readonly base: string; readonly ours: string; readonly theirs: string },
  { markerSize, name = files.ours }: MergeOptions,
  terminal: Terminal,
): Promise<ExitCode> {
  const texts = { base: await textOf(files.base), mine: await textOf(files.ours), theirs: await textOf(files.theirs) };
  const merged = mergeByMeaning(name, texts, markerSize);
  if (isRefusal(merged)) {
    terminal.err(asLines([`warning: Git merges the lines of ${name} instead. ${merged.refusal}`]));
  } else {
    await explained(`Cannot write ${files.ours}`, writeWhole(files.ours, merged.text));
    const notes = merged.renames.map(([from, to]) => `${name}: "${from}" was taken to be renamed to "${to}".`);
    terminal.err(asLines([...new Set(notes)]));
  }
  const conflicts = isRefusal(merged)
    ? await mergeLinesWithGit(files.base, files.ours, files.theirs, markerSize)
    : merged.conflicts;
  if (conflicts === 0) return EXIT.fine;
  terminal.err(
    asLines([`${counted(conflicts, 'conflict')} in ${name}. Open it in the designer, or edit between the markers.`]),
  );
  return EXIT.found;
}
