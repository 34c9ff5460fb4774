import { cardSummary, kindLabel } from '../diagram/card-summary';
import { diagramOf, labelRowsOf, type Card, type Line } from '../diagram/diagram';
import { edgeAt } from '../model/lookup';
import type { Topology } from '../model/model';

/** A diagram for a tool that does its own layout. Labels are whole, and on one line each. */
export interface Outline {
  readonly nodes: readonly { readonly id: string; readonly kind: Card['kind']; readonly rows: readonly string[] }[];
  readonly lines: readonly {
    readonly from: string;
    readonly to: string;
    readonly line: Line;
    readonly rows: readonly string[];
  }[];
}

const LONGEST_DETAIL = 40;

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
const cut = (text: string): string => text.replace(new RegExp(`^(.{${LONGEST_DETAIL}}).+`, 'u'), '$1…');

export function outlineOf(topology: Topology): Outline {
  const { cards, lines } = diagramOf(topology);
  // A name may be a keyword of the other language or hold anything at all, so it is only ever a label.
  const ids = new Map(cards.map(({ key }, index) => [key, `n${index + 1}`]));
  return {
    nodes: cards.map(({ key, kind, name }) => {
      const detail = cut(oneLine(cardSummary(topology, key).detail ?? ''));
      const subtitle = [kindLabel(topology.format, kind), detail].filter(Boolean).join(' · ');
      return { id: ids.get(key) ?? '', kind, rows: [oneLine(name) || '(no name)', subtitle] };
    }),
    lines: lines.map((line) => {
      const edge = edgeAt(topology, line.key);
      const rows = (edge ? labelRowsOf(edge) : []).map(oneLine).filter(Boolean);
      return { from: ids.get(line.source) ?? '', to: ids.get(line.target) ?? '', line, rows };
    }),
  };
}
