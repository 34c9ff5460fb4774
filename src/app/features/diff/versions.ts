import type { Version } from '@core/diff';
import { detectFormat, read } from '@core/document/read';
import { NO_FILES, type Reading, type Source } from '@core/model/reading';
import { lineColumnFinder } from '@core/base/text/lines';
import { candidatesIn, documentIn, folderOfFiles, folderOfZip, mainPaths } from '../files/folder';
import { decode } from '../files/decode';

/** Why there is nothing in a reading to compare, if so. */
export function faultOf({ unreadable, findings: [first], source }: Reading): string | undefined {
  if (!unreadable || !first) return undefined;
  const { line, column } = lineColumnFinder(source.text)(first.span.from);
  return first.rule === 'limit' ? first.message : `Line ${line}, column ${column}: ${first.message}`;
}

export function versionOf(label: string, source: Source): Version {
  const reading = read(source);
  const fault = faultOf(reading);
  if (fault !== undefined) throw new Error(fault);
  return { label, reading };
}

export const versionOfText = (label: string, text: string): Version =>
  versionOf(label, { format: detectFormat(label, text), text, files: NO_FILES });

export interface Candidate {
  readonly path: string;
  readonly load: () => Promise<Version>;
}

/** The documents in one file, in several that were picked together, or in a zip. */
export async function versionsInFiles(files: readonly [File, ...File[]]): Promise<Candidate[]> {
  const [first] = files;
  if (files.length === 1 && !/\.zip$/i.test(first.name))
    return [{ path: first.name, load: async () => versionOfText(first.name, await decode(first)) }];
  const folder =
    files.length === 1
      ? await folderOfZip(first)
      : { ...folderOfFiles(new Map(files.map((file) => [file.name, () => file]))), isFlat: true };
  const texts = await candidatesIn(folder);
  return mainPaths(folder, texts).map((path) => ({
    path,
    load: async () => versionOf(path, (await documentIn(folder, path, texts.get(path) ?? '')).source),
  }));
}
