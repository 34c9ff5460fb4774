import { hashOf } from '../../carried/hash';
import { objectIn } from '../../carried/json';
import { member, type Json, type JsonObject } from '../../model/json';
import type { Source } from '../../model/reading';

export const CONFIG_FILE = 'config.json';

/** The files of an export by path. Its main text is the config. */
export const allFiles = ({ text, files }: Source): Map<string, string> => new Map([[CONFIG_FILE, text], ...files]);

/** Lists what an export wrote, so that the next one can tell its own files from those that were edited by hand. */
export const MANIFEST_FILE = '.export.json';
const MANIFEST_VERSION = 1;

/** The manifest can be edited too, so only these paths are ever removed on its word. */
const REMOVABLE = /^(?:instructions\/[\w-]+\.md|schemas\/[\w-]+\.json)$/;

/** A checkout that changes line ends has not edited the file. */
const stampOf = (text: string): string => hashOf(text.replaceAll('\r\n', '\n'));

export function manifestOf(files: ReadonlyMap<string, string>): string {
  const stamps = Object.fromEntries([...files].map(([path, text]) => [path, stampOf(text)]));
  return `${JSON.stringify({ version: MANIFEST_VERSION, files: stamps }, null, 2)}\n`;
}

/** Without a manifest that can be read, no file is known to be ours. */
function stampsIn(manifest: string | null): JsonObject {
  try {
    const parsed = JSON.parse(manifest ?? '') as Json;
    return (member(parsed, 'version') === MANIFEST_VERSION && objectIn(parsed, 'files')) || {};
  } catch {
    return {};
  }
}

export interface Folder {
  /** Null for a file that is not there. */
  read(path: string): Promise<string | null>;
  write(path: string, text: string): Promise<void>;
  remove(path: string): Promise<void>;
}

export interface Written {
  /** The files that were edited by hand and would have to change too. If there is one, nothing was written. */
  readonly conflicts: readonly string[];
  /** The files that were edited by hand, and that the export had no need to change. */
  readonly kept: readonly string[];
}

/** Writes an export over an earlier one. It never replaces or removes a file that it did not write as it is now. */
export async function writeFolder(files: ReadonlyMap<string, string>, folder: Folder): Promise<Written> {
  const earlier = stampsIn(await folder.read(MANIFEST_FILE));
  const conflicts: string[] = [];
  const kept: string[] = [];
  const changes: (() => Promise<void>)[] = [];
  for (const path of new Set([...files.keys(), ...Object.keys(earlier).filter((old) => REMOVABLE.test(old))])) {
    if (path === MANIFEST_FILE) continue;
    const [text, found] = [files.get(path), await folder.read(path)];
    const isOurs = found === null || stampOf(found) === member(earlier, path);
    if (text === undefined) {
      if (!isOurs) kept.push(path);
      // First, since a new name may differ from this one only in letter case.
      else if (found !== null) changes.unshift(() => folder.remove(path));
    } else if (found !== null && stampOf(found) === stampOf(text)) continue;
    else if (isOurs) changes.push(() => folder.write(path, text));
    else (stampOf(text) === member(earlier, path) ? kept : conflicts).push(path);
  }
  if (conflicts.length > 0) return { conflicts, kept: [] };
  for (const change of changes) await change();
  await folder.write(MANIFEST_FILE, files.get(MANIFEST_FILE) ?? manifestOf(files));
  return { conflicts, kept };
}

export const conflictInWords = (conflicts: readonly string[]): string =>
  `Nothing was written, since this would replace what no export wrote or what was edited by hand: ${conflicts.join(', ')}. ` +
  `Move ${conflicts.length > 1 ? 'those files' : 'that file'} away, or export to another folder.`;

export const keptInWords = (kept: readonly string[]): string =>
  `Edited by hand, and left as it is: ${kept.join(', ')}.`;
