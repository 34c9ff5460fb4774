import { detectFormat } from '@core/document/read';
import type { Source } from '@core/model/reading';
import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import { LAYOUT_FILE, MAIN_FILE } from '@core/document/served';

/** The files of a document by path, `MAIN_FILE` and `LAYOUT_FILE` among them. One that does not exist has no entry. */
export type Texts = ReadonlyMap<string, string>;

export const textIn = (source: Source, path: string): string | null =>
  path === MAIN_FILE ? source.text : (source.files.get(path) ?? null);

export const textsOf = ({ text, files }: Source): Texts => new Map([[MAIN_FILE, text], ...files]);

/** The format goes by the text, since the document may have changed to the other one since. */
export function sourceOf(texts: Texts): Source | undefined {
  const text = texts.get(MAIN_FILE);
  const files = new Map([...texts].filter(([path]) => path !== MAIN_FILE && path !== LAYOUT_FILE));
  return text === undefined ? undefined : { format: detectFormat(undefined, text), text, files };
}

/** The paths whose text is not the saved one; `MAIN_FILE` comes last, after the files that it needs. */
export function unsavedPaths(source: Source, saved: Texts | undefined): string[] {
  return [...source.files.keys(), MAIN_FILE].filter((path) => textIn(source, path) !== saved?.get(path));
}

/** The exact text, byte-order mark included. It throws the reason if there is none. */
export async function decode(file: Blob): Promise<string> {
  if (file.size > LIMITS.fileBytes) throw new Error(LIMIT_MESSAGES.fileBytes);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('It is not UTF-8 text. Save it as UTF-8 and try again.');
  }
}
