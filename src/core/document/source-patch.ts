import { applyEdits, editBetween, type TextEdit } from '../base/text/edit';
import type { FormatId } from '../model/model';
import type { Source } from '../model/reading';
import { textIn, textsOf, withText } from './texts';

/** What turns one source into another. */
export interface SourcePatch {
  readonly format: FormatId;
  /** One entry for each file that changes, by its path among `Texts`. A file with no edit is removed. */
  readonly edits: ReadonlyMap<string, TextEdit | undefined>;
}

export function patchBetween(before: Source, after: Source): SourcePatch {
  const edits = new Map<string, TextEdit | undefined>();
  for (const path of new Set([...textsOf(before).keys(), ...textsOf(after).keys()])) {
    const [old, text] = [textIn(before, path), textIn(after, path)];
    if (old !== text) edits.set(path, text === undefined ? undefined : editBetween(old ?? '', text));
  }
  return { format: after.format, edits };
}

export function applyPatch(source: Source, { format, edits }: SourcePatch): Source {
  return [...edits].reduce<Source>(
    (patched, [path, edit]) => withText(patched, path, edit && applyEdits(textIn(source, path) ?? '', [edit])),
    { ...source, format },
  );
}

export function isSameSource(a: Source, b: Source): boolean {
  const sameFiles = a.files.size === b.files.size && [...a.files].every(([path, text]) => b.files.get(path) === text);
  const sameSideFiles = a.scenarios === b.scenarios && a.review === b.review;
  return a.format === b.format && a.text === b.text && sameSideFiles && sameFiles;
}
