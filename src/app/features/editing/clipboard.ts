import { convert, whyNotConvertible } from '@core/document/convert';
import { applyCommand } from '@core/document/apply-command';
import { isRefusal } from '@core/model/command';
import { extractFragment, insertFragment } from '@core/commands/fragments';
import { blankSource, detectFormat, read } from '@core/document/read';
import { hasSyntaxError, NO_FILES, syntaxErrors } from '@core/model/reading';
import { boxesOf } from '@core/diagram/arrangement';
import { cardSize } from '@core/diagram/diagram';
import { boundsOf, BoxIndex, type Point } from '@core/diagram/geometry';
import { freePlace } from '@core/diagram/placement';
import { freshKey } from '@core/model/keys';
import type { ElementKey, Topology } from '@core/model/model';
import { nameInPlace } from '../../workspace/saving/state';
import { openText } from '../files/open';
import { dispatch } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import type { Workspace } from '../../workspace/workspace';
import { notify } from '../../ui/notices';

/** Where the nodes of the last copy stood, by name. The clipboard itself holds plain text, for any editor to take. */
const lastCopy = (): { current?: { text: string; places: ReadonlyMap<string, Point> } } => ({});

function placesOf(doc: OpenDocument, { nodes }: Topology): Map<string, Point> {
  const { positions } = doc.state().arrangement;
  return new Map(
    nodes.flatMap(({ key, name }) => {
      const place = positions.get(key);
      return place ? [[name, place] as const] : [];
    }),
  );
}

/** The first of a row of shifts that takes the copies clear of all cards. */
function clearShift(doc: OpenDocument, places: readonly Point[]): Point {
  const { diagram, arrangement } = doc.state();
  const size = cardSize('agent');
  const taken = new BoxIndex(boxesOf(diagram, arrangement.positions).values());
  const bounds = boundsOf(places.map((place) => ({ ...place, ...size }))) ?? { x: 0, y: 0, ...size };
  const free = freePlace(bounds, taken, arrangement.direction);
  return { x: free.x - bounds.x, y: free.y - bounds.y };
}

function insert(doc: OpenDocument, fragment: Topology, places: ReadonlyMap<string, Point>): void {
  const shift = clearShift(doc, [...places.values()]);
  const keys = new Map(fragment.nodes.map(({ key }) => [key, freshKey()]));
  const positions = new Map<ElementKey, Point>();
  for (const { key, name } of fragment.nodes) {
    const place = places.get(name);
    if (place) positions.set(keys.get(key) ?? key, { x: place.x + shift.x, y: place.y + shift.y });
  }
  if (
    dispatch(
      doc,
      insertFragment(fragment, ({ key }) => keys.get(key) ?? key),
      { positions },
    ) === undefined
  )
    doc.events.revealOnCanvas.emit(doc.state().selection[0]);
}

export function duplicateSelection(doc: OpenDocument): void {
  const fragment = extractFragment(doc.state().topology, doc.state().selection);
  insert(doc, fragment, placesOf(doc, fragment));
}

/** The selected nodes as text of the document's format. */
export function copySelection(doc: OpenDocument): string | undefined {
  const { topology, selection } = doc.state();
  const fragment = extractFragment(topology, selection);
  const { id, files } = topology.language;
  const empty = read({ format: id, text: files.blankSnippet, files: NO_FILES });
  const result = applyCommand(empty, insertFragment(fragment));
  if (isRefusal(result)) return undefined;
  doc.workspace.part(lastCopy).current = { text: result.reading.source.text, places: placesOf(doc, fragment) };
  return result.reading.source.text;
}

/** Adds the nodes in `text` to the document. With no document, or a blank one, a whole file is opened instead. */
export function paste(workspace: Workspace, text: string): void {
  const doc = workspace.active();
  if (!doc) return openText(workspace, text);
  const [open, copied] = [doc.state().reading, workspace.part(lastCopy).current];
  const isOwnCopy = text.replaceAll('\r\n', '\n') === copied?.text;
  const isBlank = open.source.text === blankSource(open.source.format).text && nameInPlace(doc) === undefined;
  if (isBlank && !isOwnCopy) return openText(workspace, text);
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
  insert(doc, topology, (isOwnCopy && copied?.places) || new Map());
}
