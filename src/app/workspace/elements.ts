import { isAnchorKey } from '@core/diagram/flow-lines';
import { counted } from '@core/base/text/wording';
import type { Line } from '@core/diagram/diagram';
import { edgeDetails } from '@core/diagram/labels';
import { describeTie, satelliteAt, tieAt } from '@core/diagram/layers';
import type { Span } from '@core/base/text/edit';
import { edgeAt, edgesFrom, edgesInto, nodeAt, schemaAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { frameTitleOf } from '@core/diagram/notes';
import { freeNoteAt } from '@core/model/notes';
import { linesAround } from '@core/model/notes/find';
import type { DocumentState } from './state';

/** The name behind the key of a card that nothing declares. */
export const missingName = (key: ElementKey): string | undefined => /^missing:(.*)$/s.exec(key)?.[1];

export const anchorAt = ({ diagram }: DocumentState, key: ElementKey): Line['anchor'] =>
  isAnchorKey(key) ? diagram.lines.find((line) => line.key === key)?.anchor : undefined;

/** Where anything that can be selected stands in the text. */
export function spanOfElement(state: DocumentState, key: ElementKey): Span | undefined {
  const { reading } = state;
  const { topology } = reading;
  if (nodeAt(topology, key) ?? edgeAt(topology, key) ?? schemaAt(topology, key))
    return reading.locate({ key, part: 'whole' });
  const layered = satelliteAt(topology, key) ?? tieAt(topology, key)?.causes[0];
  if (layered) return reading.locate({ ...layered.at, part: 'whole' });
  const note = freeNoteAt(topology, key);
  const comments = note && reading.notes?.free.find(({ text }) => text === note.text)?.comments;
  if (comments) return linesAround(reading.source.text, comments);
  const anchor = anchorAt(state, key);
  if (anchor) return reading.locate({ key: anchor.gate, path: [anchor.side] });
  const name = missingName(key);
  const use = name === undefined ? undefined : (edgesInto(topology, name)[0] ?? edgesFrom(topology, name)[0]);
  return use && reading.locate({ key: use.key, part: 'whole' });
}

/** An element in words, for a screen reader or a list. */
export function describeElement(state: DocumentState, key: ElementKey): string {
  const { topology } = state;
  const [node, edge, anchor] = [nodeAt(topology, key), edgeAt(topology, key), anchorAt(state, key)];
  if (node) return `${topology.language.labels.kind(node.kind)} ${node.name}`;
  if (anchor) return `Gate ${nodeAt(topology, anchor.gate)?.name} ${anchor.side} ${anchor.name}`;
  if (edge)
    return [
      `Edge from ${edge.from} to ${edge.to}`,
      ...(edge.when ? [`when ${edge.when}`] : []),
      ...edgeDetails(edge),
    ].join(', ');
  const [satellite, tie] = [satelliteAt(topology, key), tieAt(topology, key)];
  if (satellite) return `${satellite.noun} ${satellite.name}`;
  if (tie) return describeTie(topology, tie);
  const [note, frame] = [freeNoteAt(topology, key), frameTitleOf(key)];
  if (note) return `Note: ${note.text.slice(0, 200)}`;
  if (frame !== undefined) return `Folded frame ${frame}`;
  const missing = missingName(key);
  return missing === undefined ? `Schema ${schemaAt(topology, key)?.name}` : `${missing}, not declared`;
}

/** A selection of several, in words: `3 nodes and 1 edge`. */
export function describeSeveral({ selection, diagram }: DocumentState): string {
  const selected = new Set(selection);
  const edges = diagram.lines.filter(({ key }) => selected.has(key)).length;
  const nodes = selected.size - edges;
  return [nodes > 0 && counted(nodes, 'node'), edges > 0 && counted(edges, 'edge')].filter(Boolean).join(' and ');
}
