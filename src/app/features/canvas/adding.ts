// Puts a new node, or a fragment of several, on the canvas and into the flow. Each is one undo step.
import { insertFragment } from '@core/commands/fragments';
import { endsOf, joinToFlow } from '@core/commands/joints';
import { addNode } from '@core/commands/nodes';
import { cardSize } from '@core/diagram/diagram';
import {
  boundsOf,
  boundsOfPoints,
  boxAround,
  BoxIndex,
  centreOf,
  overlaps,
  type Box,
  type Point,
  type Size,
} from '@core/diagram/geometry';
import { boxNextTo, freePlace } from '@core/diagram/placement';
import { sequence, type Command } from '@core/model/command';
import { freshKey } from '@core/model/keys';
import { nodeNamed } from '@core/model/lookup';
import type { ElementKey, NodeKind, Topology } from '@core/model/model';
import { CANVAS, focusCanvas, isFocusIn } from '../../ui/focus';
import { dispatch } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import { startRenaming } from '../../workspace/selection';
import { blockOf, clearPlace, shiftBetween, shifted, withRoomForAll } from './blocks';
import { currentScene, edgeAtPoint } from './scene';
import { spotAtSelection, spotOnLine, type Spot } from './spots';
import { showAll, visibleArea } from './viewport';

const isOnLine = ({ joint }: Spot): boolean => joint !== undefined && 'on' in joint;

const boundsOfNames = (
  topology: Topology,
  boxes: ReadonlyMap<ElementKey, Box>,
  names: readonly string[],
): Box | undefined => boundsOf(names.flatMap((name) => boxes.get(nodeNamed(topology, name)?.key ?? '') ?? []));

/** At the spot, else next to the cards that it joins or the selected one, else in the upper part of the view. */
function wantedBox(doc: OpenDocument, { at, joint }: Spot, size: Size): Box {
  if (at) return boxAround(at, size);
  const [{ boxes, arrangement }, { topology, selection }, view] = [currentScene(doc), doc.state(), visibleArea(doc)];
  const last =
    boundsOfNames(topology, boxes, joint && 'after' in joint ? joint.after : []) ??
    boxes.get(selection[0] ?? '') ??
    [...boxes.values()].findLast((box) => overlaps(box, view));
  const next = boundsOfNames(topology, boxes, joint && 'before' in joint ? [joint.before] : []);
  if (next) return boxNextTo(next, size, arrangement.direction, -1);
  if (last) return boxNextTo(last, size, arrangement.direction);
  return arrangement.direction === 'down'
    ? boxAround({ x: centreOf(view).x, y: view.y + view.height / 5 }, size)
    : boxAround({ x: view.x + view.width / 4, y: centreOf(view).y }, size);
}

/** Runs a command that selects what it adds, and tells whether it was done. */
function add(doc: OpenDocument, command: Command, positions: ReadonlyMap<ElementKey, Point>, spot: Spot): boolean {
  if (dispatch(doc, command, { positions }) !== undefined) return false;
  const { selection, diagram, arrangement } = doc.state();
  const corner = boundsOfPoints([...positions.values()]);
  if (isOnLine(spot)) doc.store.setState({ arrangement: withRoomForAll(selection, corner, diagram, arrangement) });
  // A card that kept the focus would keep its ring, and look like one of those that were added.
  if (isFocusIn(CANVAS)) focusCanvas();
  if (selection.length === 1) doc.events.revealOnCanvas.emit(selection[0]);
  else showAll(doc, selection);
  return true;
}

interface NodeOptions {
  /** Without it, the name is then typed on the card. */
  readonly name?: string;
  /** Connects it to something that is no part of the flow. */
  readonly tie?: (key: ElementKey) => Command;
}

export function addNodeAt(doc: OpenDocument, kind: NodeKind, spot: Spot, { name, tie }: NodeOptions = {}): void {
  const [key, { boxes, arrangement }] = [freshKey(), currentScene(doc)];
  const wanted = wantedBox(doc, spot, cardSize(kind));
  const place = spot.at ? wanted : freePlace(wanted, new BoxIndex(boxes.values()), arrangement.direction);
  const command = sequence(addNode(kind, { key, name }), ...(tie ? [tie(key)] : []), joinToFlow([key], spot.joint));
  const isAdded = add(doc, command, new Map([[key, place]]), spot);
  if (isAdded && name === undefined && kind !== 'orchestrator') startRenaming(doc, doc.state().selection[0]);
}

interface FragmentOptions {
  /** How its cards stand to each other, by name. Without it they are laid out. */
  readonly places?: ReadonlyMap<string, Point>;
  /** A copy goes beside those places. */
  readonly isCopy?: boolean;
}

export function addFragmentAt(
  doc: OpenDocument,
  fragment: Topology,
  spot: Spot,
  { places, isCopy }: FragmentOptions = {},
): void {
  const {
    boxes,
    arrangement: { direction },
  } = currentScene(doc);
  const block = blockOf(fragment, direction, places);
  const bounds = boundsOf(block.values()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const ends = endsOf(
    fragment,
    fragment.nodes.map(({ name }) => name),
  );
  const held = boundsOfNames(fragment, block, spot.joint && 'before' in spot.joint ? ends.last : ends.first) ?? bounds;
  const wanted = shifted(bounds, shiftBetween(held, wantedBox(doc, spot, { width: held.width, height: held.height })));
  const corner = isCopy
    ? freePlace(bounds, new BoxIndex(boxes.values()), direction)
    : isOnLine(spot)
      ? wanted
      : clearPlace(wanted, boxes.values(), direction);
  const keys = new Map(fragment.nodes.map(({ key }) => [key, freshKey()]));
  const positions = new Map(
    [...keys].map(([old, key]) => [key, shifted(block.get(old) ?? bounds, shiftBetween(bounds, corner))]),
  );
  const insert = insertFragment(fragment, ({ key }) => keys.get(key) ?? key);
  add(doc, sequence(insert, joinToFlow([...keys.values()], spot.joint)), positions, spot);
}

/** From the palette. Dropped on an edge, it goes between the ends of that edge. */
export function dropNode(doc: OpenDocument, kind: NodeKind, at: Point): void {
  addNodeAt(doc, kind, { ...spotOnLine(doc, edgeAtPoint(doc, at)), at });
}

/** A gate goes on the selected edge. Any other kind stays unconnected, since an edge is selected as soon as it is drawn. */
export function addNodeInView(doc: OpenDocument, kind: NodeKind): void {
  const spot = spotAtSelection(doc);
  addNodeAt(doc, kind, isOnLine(spot) && kind === 'gate' ? spot : {});
}
