import { readdir, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { faultsIn } from '@core/document/check';
import { printReport } from '@core/document/convert';
import { importFiles } from '@core/document/convert/import';
import { hasImportableEnding } from '@core/document/convert/importable';
import { read } from '@core/document/read';
import type { GivenFile } from '@core/imports/source';
import { isRefusal } from '@core/model/command';
import { explained, readPlainFile, reasonFor } from './disk';
import { printFindings } from './findings';
import { readNamedFile } from './load';
import { asLines, EXIT, Failure, type ExitCode, type Terminal } from './terminal';
import { timeLimit } from './time-limit';
import { writeWhole } from './write-whole';

export interface ImportOptions {
  readonly output?: string;
}

const isPassedOver = (name: string): boolean => name === 'node_modules' || (name.startsWith('.') && name !== '.claude');

/** In the order of their names. A symbolic link to a folder is not followed, since it may lead in a circle. */
async function* pathsBelow(folder: string): AsyncGenerator<string> {
  const entries = await explained(`Cannot read ${folder}`, readdir(folder, { withFileTypes: true }));
  for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    if (isPassedOver(entry.name)) continue;
    if (entry.isDirectory()) yield* pathsBelow(join(folder, entry.name));
    else if (hasImportableEnding(entry.name)) yield join(folder, entry.name);
  }
}

/** A file that was named must be readable. One that was only found is passed over with a warning. */
async function* filesOf(source: string, terminal: Terminal): AsyncGenerator<GivenFile> {
  if (!(await explained(`Cannot read ${source}`, stat(source))).isDirectory()) {
    yield { path: source, text: await readNamedFile(source) };
    return;
  }
  for await (const path of pathsBelow(source)) {
    try {
      const text = await readPlainFile(path);
      if (text !== null) yield { path, text };
    } catch (error) {
      terminal.err(asLines([`warning: Cannot read ${path}. ${reasonFor(error)}`]));
    }
  }
}

export async function importSources(
  sources: readonly string[],
  { output }: ImportOptions,
  terminal: Terminal,
): Promise<ExitCode> {
  const realPathOf = (path: string): Promise<string> => realpath(path).catch(() => path);
  const files = new Map<string, GivenFile>();
  for (const source of sources)
    for await (const { path, text } of filesOf(source, terminal))
      files.set(await realPathOf(path), { path: path.replaceAll(sep, '/'), text });
  if (output !== undefined && files.has(await realPathOf(output)))
    throw new Failure(`${output} is being imported, and its text would be lost. Give -o another name.`);
  const result = importFiles([...files.values()]);
  if (isRefusal(result)) throw new Failure(result.refusal);
  if (output === undefined) terminal.out(result.source.text);
  else await explained(`Cannot write ${output}`, writeWhole(output, result.source.text));
  const reading = read(result.source);
  const findings = faultsIn(reading, timeLimit);
  terminal.err(printFindings(output ?? 'result', reading, findings));
  terminal.err(printReport(result.report));
  return EXIT.fine;
}
