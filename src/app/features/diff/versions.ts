import type { Version } from '@core/diff';
import { lastPart } from '@core/document/file-names';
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

/** One file, a file with those that it links, or a zip. Of several documents, the one named `preferred`. */
export async function versionOfFiles(files: readonly [File, ...File[]], preferred: string): Promise<Version> {
  const [first] = files;
  if (files.length === 1 && !/\.zip$/i.test(first.name)) return versionOfText(first.name, await decode(first));
  const folder =
    files.length === 1
      ? await folderOfZip(first)
      : { ...folderOfFiles(new Map(files.map((file) => [file.name, () => file]))), isFlat: true };
  const candidates = await candidatesIn(folder);
  const paths = mainPaths(folder, candidates);
  const path = paths.length === 1 ? paths[0] : paths.find((other) => lastPart(other) === preferred);
  if (path === undefined)
    throw new Error(`There are ${paths.length} documents in it. Choose one, with the files that it links.`);
  return versionOf(path, (await documentIn(folder, path, candidates.get(path) ?? '')).source);
}
