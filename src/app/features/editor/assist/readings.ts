import type { editor, IPosition, languages } from 'monaco-editor/editor';
import { mirrorKeys } from '@core/document/convert/mirror';
import { read } from '@core/document/read';
import type { Reading } from '@core/model/reading';
import { editBetween } from '@core/base/text/edit';
import type { ElementKey } from '@core/model/model';
import { designer } from '../../../workspace/legacy';
import { asMonacoHoldsIt, offsetAt, rangeOf } from '../coordinates';
import { flushTyping } from '../pending-typing';

export const isSource = ({ uri }: editor.ITextModel): boolean => /(^|\/)source\.\w+$/.test(uri.path);

const others = new WeakMap<editor.ITextModel, { version: number; reading: Reading }>();

/** What an editor shows, as read: the document itself, or the text of the other tab. */
export function readingOf(model: editor.ITextModel): Reading {
  flushTyping();
  const { reading } = designer();
  if (isSource(model)) return reading;
  const known = others.get(model);
  if (known?.version === model.getVersionId()) return known.reading;
  const format = model.getLanguageId() === 'at' ? 'at' : 'barnum';
  const own = read({ format, text: model.getValue(), files: reading.source.files }, known?.reading);
  others.set(model, { version: model.getVersionId(), reading: own });
  return own;
}

export function spotIn(model: editor.ITextModel, position: IPosition): [reading: Reading, offset: number] {
  const reading = readingOf(model);
  return [reading, offsetAt(reading.source.text, position)];
}

/** The document's key for an element that an editor shows. Undefined for one that only the other tab has. */
export function ownKeyOf(model: editor.ITextModel, key: ElementKey): ElementKey | undefined {
  if (isSource(model)) return key;
  return [...mirrorKeys(designer().topology, readingOf(model).topology)].find(([, twin]) => twin === key)?.[0];
}

/** The edit that gives the model a new text. */
export function editTo(model: editor.ITextModel, text: string): languages.TextEdit {
  const held = model.getValue();
  const change = editBetween(held, asMonacoHoldsIt(text));
  return { range: rangeOf(held, change), text: change.insert };
}

export function workspaceEditTo(model: editor.ITextModel, text: string): languages.WorkspaceEdit {
  return { edits: [{ resource: model.uri, versionId: model.getVersionId(), textEdit: editTo(model, text) }] };
}
