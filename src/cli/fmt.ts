import { resolve } from 'node:path';
import { formatDocument } from '@core/assist';
import { counted, listedInFull } from '@core/base/text/wording';
import { detectFormat, read } from '@core/document/read';
import { isRefusal } from '@core/model/command';
import { NO_FILES, syntaxErrors } from '@core/model/reading';
import { reasonFor } from './disk';
import { printFindings } from './findings';
import { isFolder, openFolder } from './folders';
import { readNamedFile } from './load';
import { asLines, EXIT, Failure, reportingFailure, type ExitCode, type Terminal } from './terminal';
import { writeWhole } from './write-whole';

export interface FormatOptions {
  readonly check?: boolean;
}

interface Rewrite {
  readonly file: string;
  readonly before: string;
  readonly after: string;
}

/** Undefined, with the reason printed, for a text that cannot be formatted. */
function formatted(file: string, text: string, terminal: Terminal): string | undefined {
  const reading = read({ format: detectFormat(file, text), text, files: NO_FILES });
  const result = formatDocument(reading);
  if (!isRefusal(result)) return result.text;
  terminal.err(printFindings(file, reading, syntaxErrors(reading)));
  terminal.err(asLines([`Cannot format ${file}. ${result.refusal}`]));
  return undefined;
}

/** Gives the files that could not be put back. */
async function putBack(written: readonly Rewrite[]): Promise<string[]> {
  const left: string[] = [];
  for (const { file, before } of written) await writeWhole(file, before).catch(() => left.push(file));
  return left;
}

async function writeAllOrNone(rewrites: readonly Rewrite[]): Promise<void> {
  for (const [index, { file, after }] of rewrites.entries()) {
    try {
      await writeWhole(file, after);
    } catch (error) {
      const left = await putBack(rewrites.slice(0, index));
      const outcome = left.length > 0 ? `Only ${listedInFull(left)} could not be put back.` : 'No file was changed.';
      throw new Failure(`Cannot write ${file}. ${reasonFor(error)} ${outcome}`);
    }
  }
}

export async function formatFiles(
  paths: readonly string[],
  options: FormatOptions,
  terminal: Terminal,
): Promise<ExitCode> {
  const seen = new Set<string>();
  const rewrites: Rewrite[] = [];
  let [allRead, allSound] = [true, true];

  async function plan(path: string): Promise<boolean> {
    const folder = isFolder(path) ? await openFolder(path, terminal) : undefined;
    for (const [file, before] of folder?.texts ?? [[path, await readNamedFile(path)]]) {
      if (seen.has(resolve(file))) continue;
      seen.add(resolve(file));
      const after = formatted(file, before, terminal);
      if (after === undefined) allSound = false;
      else if (after !== before) rewrites.push({ file, before, after });
    }
    return folder?.allRead ?? true;
  }

  for (const path of paths) if (!(await reportingFailure(terminal, plan(path)))) allRead = false;

  const names = rewrites.map(({ file }) => file);
  const share = `${rewrites.length} of ${counted(seen.size, 'file')}`;
  if (options.check) {
    terminal.out(asLines([...names, `${share} would change.`]));
    if (!allRead) return EXIT.misuse;
    return allSound && rewrites.length === 0 ? EXIT.fine : EXIT.found;
  }
  if (!allRead || !allSound) {
    terminal.err(asLines(['No file was changed.']));
    return allRead ? EXIT.found : EXIT.misuse;
  }
  await writeAllOrNone(rewrites);
  terminal.out(asLines([...names, `Formatted ${share}.`]));
  return EXIT.fine;
}
