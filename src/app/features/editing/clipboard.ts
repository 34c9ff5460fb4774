import { convert, whyNotConvertible } from '@core/document/convert';
import { applyCommand } from '@core/document/apply-command';
import { isRefusal } from '@core/model/command';
import { extractFragment, insertFragment } from '@core/commands/fragments';
import { detectFormat, isBlank, read } from '@core/document/read';
import { hasSyntaxError, NO_FILES, syntaxErrors } from '@core/model/reading';
import type { Point } from '@core/diagram/geometry';
import type { Topology } from '@core/model/model';
import { addFragmentAt } from '../canvas/adding';
import { nameInPlace } from '../../workspace/saving/state';
import { openText } from '../files/open';
import { isReviewLink } from '../files/share-link';
import { selectedWithinFolds } from '../../workspace/folds';
import type { OpenDocument } from '../../workspace/open-document';
import type { Workspace } from '../../workspace/workspace';
import { notify } from '../../ui/notices';

/** Where the nodes of the last copy stood, by name. The clipboard itself holds plain text, for any editor to take. */
const lastCopy = (): { current?: { text: string; places: ReadonlyMap<string, Point> } } => ({});

export function placesOf(doc: OpenDocument, { nodes }: Topology): Map<string, Point> {
  const { positions } = doc.state().arrangement;
  return new Map(
    nodes.flatMap(({ key, name }) => {
      const place = positions.get(key);
      return place ? [[name, place] as const] : [];
    }),
  );
}

export function duplicateSelection(doc: OpenDocument): void {
  const fragment = extractFragment(doc.state().topology, selectedWithinFolds(doc.state()));
  addFragmentAt(doc, fragment, {}, { places: placesOf(doc, fragment), isCopy: true });
}

/** A fragment as text of its format. */
export function textOfFragment(fragment: Topology): string | undefined {
  const { id, files } = fragment.language;
  const empty = read({ format: id, text: files.blankSnippet, files: NO_FILES });
  const result = applyCommand(empty, insertFragment(fragment));
  return isRefusal(result) ? undefined : result.reading.source.text;
}

export function copySelection(doc: OpenDocument): string | undefined {
  const fragment = extractFragment(doc.state().topology, selectedWithinFolds(doc.state()));
  const text = textOfFragment(fragment);
  if (text !== undefined) doc.workspace.part(lastCopy).current = { text, places: placesOf(doc, fragment) };
  return text;
}

/** Adds the nodes in `text` to the document. With no document, or a blank one, a whole file is opened instead. */
export function paste(workspace: Workspace, text: string): void {
  const doc = workspace.active();
  if (!doc || isReviewLink(text.trim())) return openText(workspace, text);
  const [open, copied] = [doc.state().reading, workspace.part(lastCopy).current];
  const isOwnCopy = text.replaceAll('\r\n', '\n') === copied?.text;
  const isUnused = isBlank(open.source, doc.state().fileName) && nameInPlace(doc) === undefined;
  if (isUnused && !isOwnCopy) return openText(workspace, text);
  const pasted = read({ format: detectFormat(undefined, text), text, files: NO_FILES });
  if (hasSyntaxError(pasted)) {
    const reason = syntaxErrors(pasted)[0]?.message;
    return notify(`The pasted text is not a topology. ${reason}`, 'error');
  }
  const { format } = open.source;
  let { topology } = pasted;
  if (format !== pasted.source.format) {
    const refusal = whyNotConvertible(pasted, format);
    if (refusal !== undefined) return notify(`The text was not pasted. ${refusal}`, 'error');
    ({ topology } = read(convert(pasted, format).source));
  }
  addFragmentAt(doc, topology, {}, isOwnCopy ? { places: copied?.places, isCopy: true } : {});
}
