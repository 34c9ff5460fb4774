// Go to definition and find references, where they lead out of the text that an editor shows. Monaco has a model only
// for that text, so the page itself opens the other file or lists the places.
import { Range, type editor, type IPosition, type languages } from 'monaco-editor/editor';
import { definitionsAt, referencesAt } from '@core/assist';
import { standsAlone, usesOfNameAt, type Use } from '@core/document/across-files';
import { MAIN_FILE, pathFromTop } from '@core/document/texts';
import { surroundingsOf } from '../../../workspace/folder/around';
import { showUses } from '../../../workspace/renaming/UsesDialog';
import { rangeOf } from '../coordinates';
import { contextOf } from './context';
import { spotIn } from './readings';

/** The uses of the name under the cursor, and which of them are in other files. */
function usesAt(model: editor.ITextModel, position: IPosition): { all: Use[]; elsewhere: Use[] } {
  const [context, [, offset]] = [contextOf(model), spotIn(model, position)];
  const file = context?.isSource ? MAIN_FILE : context?.file;
  if (!context || file === undefined) return { all: [], elsewhere: [] };
  const { origin, folder } = surroundingsOf(context.doc);
  const path = pathFromTop(file, origin.path);
  const all = standsAlone(origin, folder) ? [] : usesOfNameAt(origin, path, offset, folder);
  return { all, elsewhere: all.filter((use) => use.path !== path) };
}

function locations(model: editor.ITextModel, position: IPosition, find: typeof referencesAt): languages.Location[] {
  const [reading, offset] = spotIn(model, position);
  return find(reading, offset).map((found) => ({ uri: model.uri, range: rangeOf(reading.source.text, found) }));
}

/** Monaco must be given a place in its own text to go to, and then asks `openElsewhere` first. */
const STAND_IN = new Range(1, 1, 1, 1);

export function provideDefinition(model: editor.ITextModel, position: IPosition): languages.Location[] {
  const here = locations(model, position, definitionsAt);
  if (here.some(({ range }) => !Range.isEmpty(range))) return here;
  return usesAt(model, position).elsewhere.some(({ declares }) => declares)
    ? [{ uri: model.uri, range: STAND_IN }]
    : here;
}

export const openElsewhere: editor.ICodeEditorOpener = {
  openCodeEditor(source, _, target) {
    const [model, position] = [source.getModel(), source.getPosition()];
    if (!model || !position || !Range.isIRange(target) || !STAND_IN.equalsRange(target)) return false;
    const declarations = usesAt(model, position).elsewhere.filter(({ declares }) => declares);
    const [first] = declarations;
    if (declarations.length > 1) showUses(declarations);
    else if (first) contextOf(model)?.doc.events.fileWanted.emit({ path: first.path, span: first });
    return first !== undefined;
  },
};

export function provideReferences(model: editor.ITextModel, position: IPosition): languages.Location[] {
  const { all, elsewhere } = usesAt(model, position);
  if (elsewhere.length === 0) return locations(model, position, referencesAt);
  // After Monaco has gone to the one place that it is given, which takes the focus.
  setTimeout(() => showUses(all));
  return [{ uri: model.uri, range: Range.fromPositions(position) }];
}
