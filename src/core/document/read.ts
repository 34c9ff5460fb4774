import type { FormatId } from '../model/model';
import { NO_FILES, type Reading, type Source } from '../model/reading';
import { readIn } from '../model/read';
import { fencedIn, namingFence } from './fence';
import { DEFAULT_LANGUAGE, languageOf, LANGUAGES } from './languages';

export const blankSource = (format: FormatId): Source => ({
  format,
  text: languageOf(format).files.blankText,
  files: NO_FILES,
});

/** `readIn`, for the language that the source names. */
export const read = (source: Source, earlier?: Reading): Reading =>
  namingFence(readIn(languageOf(source.format), source, earlier));

/** By the file's ending, else by the first token, inside the Markdown fence if there is one. */
export function detectFormat(fileName: string | undefined, text: string): FormatId {
  const name = fileName?.toLowerCase() ?? '';
  const byEnding = LANGUAGES.find(({ files }) => files.endings.some((ending) => name.endsWith(ending)));
  const content = text.slice(byEnding ? 0 : fencedIn(text)?.from);
  return (byEnding ?? LANGUAGES.find(({ files }) => files.startsLike(content)) ?? DEFAULT_LANGUAGE).id;
}
