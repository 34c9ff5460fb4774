import { applyEdits, editBetween, type TextEdit } from '../base/text/edit';
import type { FormatId } from '../model/model';
import type { Source } from '../model/reading';

/** What turns one source into another. A file with no edit is removed. */
export interface SourcePatch {
  readonly format: FormatId;
  readonly text: TextEdit;
  readonly files: ReadonlyMap<string, TextEdit | undefined>;
}

export function patchBetween(before: Source, after: Source): SourcePatch {
  const files = new Map<string, TextEdit | undefined>();
  for (const path of new Set([...before.files.keys(), ...after.files.keys()])) {
    const [old, text] = [before.files.get(path), after.files.get(path)];
    if (old !== text) files.set(path, text === undefined ? undefined : editBetween(old ?? '', text));
  }
  return { format: after.format, text: editBetween(before.text, after.text), files };
}

export function applyPatch(source: Source, patch: SourcePatch): Source {
  const files = new Map(source.files);
  for (const [path, edit] of patch.files) {
    if (edit) files.set(path, applyEdits(files.get(path) ?? '', [edit]));
    else files.delete(path);
  }
  const text = applyEdits(source.text, [patch.text]);
  return { format: patch.format, text, files: patch.files.size > 0 ? files : source.files };
}

export function isSameSource(a: Source, b: Source): boolean {
  const sameFiles = a.files.size === b.files.size && [...a.files].every(([path, text]) => b.files.get(path) === text);
  return a.format === b.format && a.text === b.text && sameFiles;
}
