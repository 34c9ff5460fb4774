import type { FormatId } from '../model/model';
import { NO_FILES, type Reading, type Source } from '../model/reading';
import { readIn } from '../model/read';
import { readAroundConflicts } from './conflicts';
import { fencedIn, namingFence } from './fence';
import { documentNameFor } from './file-names';
import { DEFAULT_LANGUAGE, languageOf, LANGUAGES } from './languages';

/** A new document, named after its file. */
export const blankSource = (format: FormatId, fileName = ''): Source => ({
  format,
  text: languageOf(format).files.blankText(documentNameFor(fileName)),
  files: NO_FILES,
});

/** What a new `.at` document held in version 0.1.0. Browsers still keep such documents. */
const FORMER_BLANK_TEXT = 'topology untitled : [pipeline] {\n}\n';

/** Whether nothing has been written into a new document yet. */
export const isBlank = ({ format, text }: Source, fileName: string): boolean =>
  text === FORMER_BLANK_TEXT || [fileName, ''].some((name) => text === blankSource(format, name).text);

/** `readIn`, for the language that the source names. */
export const read = (source: Source, earlier?: Reading): Reading =>
  readAroundConflicts(source, (version) => namingFence(readIn(languageOf(source.format), version, earlier)));

/** By the file's ending, else by the first token, inside the Markdown fence if there is one. */
export function detectFormat(fileName: string | undefined, text: string): FormatId {
  const name = fileName?.toLowerCase() ?? '';
  const byEnding = LANGUAGES.find(({ files }) => files.endings.some((ending) => name.endsWith(ending)));
  const content = text.slice(byEnding ? 0 : fencedIn(text)?.from);
  return (byEnding ?? LANGUAGES.find(({ files }) => files.startsLike(content)) ?? DEFAULT_LANGUAGE).id;
}
