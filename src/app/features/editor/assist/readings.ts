import type { editor, IPosition, languages } from 'monaco-editor/editor';
import { mirrorKeys } from '@core/document/convert/mirror';
import { DEFAULT_LANGUAGE, isFormatId } from '@core/document/languages';
import { read } from '@core/document/read';
import { NO_FILES, type Reading } from '@core/model/reading';
import { editBetween } from '@core/base/text/edit';
import type { ElementKey } from '@core/model/model';
import { asMonacoHoldsIt, offsetAt, rangeOf } from '../coordinates';
import { createPendingTyping } from '../pending-typing';
import { contextOf } from './context';

/** The latest reading of each text that is not the document's own. */
const createOtherReadings = (): WeakMap<editor.ITextModel, { version: number; reading: Reading }> => new WeakMap();

/** What an editor shows, as read: the document itself, or the text of the other tab. */
export function readingOf(model: editor.ITextModel): Reading {
  const context = contextOf(model);
  context?.doc.part(createPendingTyping).flush();
  const reading = context?.doc.state().reading;
  if (reading && context?.isSource) return reading;
  const others = context?.doc.part(createOtherReadings);
  const known = others?.get(model);
  if (known?.version === model.getVersionId()) return known.reading;
  const languageId = model.getLanguageId();
  const format = isFormatId(languageId) ? languageId : DEFAULT_LANGUAGE.id;
  const [text, recent] = [model.getValue(), context?.reading ?? known?.reading];
  const own =
    context?.reading?.source.text === text
      ? context.reading
      : read({ format, text, files: reading?.source.files ?? NO_FILES }, recent);
  others?.set(model, { version: model.getVersionId(), reading: own });
  return own;
}

export function spotIn(model: editor.ITextModel, position: IPosition): [reading: Reading, offset: number] {
  const reading = readingOf(model);
  return [reading, offsetAt(reading.source.text, position)];
}

/** The document's key for an element that an editor shows. Undefined for one that only the other tab has. */
export function ownKeyOf(model: editor.ITextModel, key: ElementKey): ElementKey | undefined {
  const context = contextOf(model);
  if (!context) return undefined;
  if (context.isSource) return key;
  return [...mirrorKeys(context.doc.state().topology, readingOf(model).topology)].find(([, twin]) => twin === key)?.[0];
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
