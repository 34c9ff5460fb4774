import { isChosenByScript } from '../meaning/scripted-edges';
import { asList } from '../model/entries';
import type { Edge, Topology } from '../model/model';
import type { Line } from './diagram';
import type { Size } from './geometry';
import { textWidth, wrapped, type Type } from './text';

export interface Label extends Size {
  readonly rows: readonly string[];
}

export const LABEL_TYPE: Type = { size: 13, isCode: true };
/** A condition is code. What a relation says is plain words. */
export const labelTypeOf = ({ kind }: Pick<Line, 'kind'>): Type =>
  kind === 'relation' ? { size: LABEL_TYPE.size } : LABEL_TYPE;
export const LABEL = { rowHeight: 16, paddingX: 7, paddingY: 2, widestRow: 28.5 * 0.6 * LABEL_TYPE.size };

/** What there is to say of an edge beside its ends and its condition. */
export function edgeDetails({ max, onError, entries }: Edge): string[] {
  return [
    ...(onError === undefined ? [] : [`on ${onError || 'error'}`]),
    ...(max === undefined ? [] : [`max ${max}`]),
    ...entries.map(({ key, value }) => [key, ...asList(value)].join(' ')),
  ];
}

/** The condition, less the name of the node that the line comes from, and then the details. */
export function labelTextsOf(topology: Topology, edge: Edge): string[] {
  const { when, from, max } = edge;
  const condition = when?.startsWith(`${from}.`) ? when.slice(from.length + 1) : when;
  const isIdle = (when ?? max) !== undefined && isChosenByScript(topology, edge);
  return [isIdle ? 'no effect:' : '', condition ?? '', edgeDetails(edge).join(' · ')].filter(Boolean);
}

/** Each text begins a row, and one that is too long goes on in the next. */
export function labelWith(texts: readonly string[], type = LABEL_TYPE): Label | undefined {
  const rows = texts.flatMap((text) => (text ? wrapped(text, type, LABEL.widestRow) : []));
  if (rows.length === 0) return undefined;
  const widest = Math.max(...rows.map((row) => textWidth(row, type)));
  return {
    rows,
    width: 2 * Math.ceil(widest / 2 + LABEL.paddingX),
    height: rows.length * LABEL.rowHeight + 2 * LABEL.paddingY,
  };
}

export function edgeLabel(topology: Topology, edge: Edge): Label | undefined {
  const isBare = (edge.when ?? edge.max ?? edge.onError) === undefined && edge.entries.length === 0;
  return isBare ? undefined : labelWith(labelTextsOf(topology, edge));
}
