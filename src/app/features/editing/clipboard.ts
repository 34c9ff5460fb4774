import { applyCommand } from '@core/document/apply-command';
import { isRefusal } from '@core/model/command';
import { extractFragment, insertFragment } from '@core/commands/fragments';
import { blankSource, detectFormat, read } from '@core/document/read';
import { hasSyntaxError, NO_FILES } from '@core/model/reading';
import { boxesOf } from '@core/diagram/arrangement';
import { cardSize } from '@core/diagram/diagram';
import { boundsOf, BoxIndex, type Point } from '@core/diagram/geometry';
import { freePlace } from '@core/diagram/placement';
import { freshKey } from '@core/model/keys';
import type { ElementKey, Topology } from '@core/model/model';
import { diskDocument } from '../files/origin';
import { openText } from '../files/open';
import { dispatch, revealOnCanvas, designer } from '../../workspace/legacy';
import { notify } from '../../ui/notices';

/** Where the nodes of the last copy stood, by name. The clipboard itself holds plain text, for any editor to take. */
let copied: { text: string; places: ReadonlyMap<string, Point> } | undefined;

function placesOf({ nodes }: Topology): Map<string, Point> {
  const { positions } = designer().arrangement;
  return new Map(
    nodes.flatMap(({ key, name }) => {
      const place = positions.get(key);
      return place ? [[name, place] as const] : [];
    }),
  );
}

/** The first of a row of shifts that takes the copies clear of all cards. */
function clearShift(places: readonly Point[]): Point {
  const { diagram, arrangement } = designer();
  const size = cardSize('agent');
  const taken = new BoxIndex(boxesOf(diagram, arrangement.positions).values());
  const bounds = boundsOf(places.map((place) => ({ ...place, ...size }))) ?? { x: 0, y: 0, ...size };
  const free = freePlace(bounds, taken, arrangement.direction);
  return { x: free.x - bounds.x, y: free.y - bounds.y };
}

function insert(fragment: Topology, places: ReadonlyMap<string, Point>): void {
  const shift = clearShift([...places.values()]);
  const keys = new Map(fragment.nodes.map(({ key }) => [key, freshKey()]));
  const positions = new Map<ElementKey, Point>();
  for (const { key, name } of fragment.nodes) {
    const place = places.get(name);
    if (place) positions.set(keys.get(key) ?? key, { x: place.x + shift.x, y: place.y + shift.y });
  }
  if (
    dispatch(
      insertFragment(fragment, ({ key }) => keys.get(key) ?? key),
      { positions },
    ) === undefined
  )
    revealOnCanvas.emit(designer().selection[0]);
}

export function duplicateSelection(): void {
  const fragment = extractFragment(designer().topology, designer().selection);
  insert(fragment, placesOf(fragment));
}

/** The selected nodes as text of the document's format. */
export function copySelection(): string | undefined {
  const { topology, selection } = designer();
  const fragment = extractFragment(topology, selection);
  const empty = read(topology.format === 'at' ? { format: 'at', text: '', files: NO_FILES } : blankSource('barnum'));
  const result = applyCommand(empty, insertFragment(fragment));
  if (isRefusal(result)) return undefined;
  copied = { text: result.reading.source.text, places: placesOf(fragment) };
  return copied.text;
}

/** Adds the nodes in `text` to the document. With no document, or a blank one, a whole file is opened instead. */
export async function paste(text: string): Promise<void> {
  const { document, reading: open } = designer();
  const isOwnCopy = text.replaceAll('\r\n', '\n') === copied?.text;
  const isBlank = open.source.text === blankSource(open.source.format).text && !diskDocument();
  if (!document || (isBlank && !isOwnCopy)) return openText(text);
  const pasted = read({ format: detectFormat(undefined, text), text, files: NO_FILES });
  if (hasSyntaxError(pasted)) {
    const reason = pasted.findings.find(({ rule }) => rule === 'syntax' || rule === 'limit')?.message;
    return notify(`The pasted text is not a topology. ${reason}`, 'error');
  }
  const { format } = open.source;
  let { topology } = pasted;
  if (format !== pasted.source.format) {
    const { convert, whyNotConvertible } = await import('@core/document/convert');
    const refusal = whyNotConvertible(pasted, format);
    if (refusal !== undefined) return notify(`The text was not pasted. ${refusal}`, 'error');
    ({ topology } = read(convert(pasted, format).source));
  }
  insert(topology, (isOwnCopy && copied?.places) || new Map());
}
