import { cardSummary, kindLabel } from '../diagram/card-summary';
import { diagramOf, labelLinesOf, type Card, type Link } from '../diagram/diagram';
import { edgeAt } from '../model/lookup';
import type { Topology } from '../model/model';

/** A diagram for a tool that does its own layout. Labels are whole, and on one line each. */
export interface Outline {
  readonly nodes: readonly { readonly id: string; readonly kind: Card['kind']; readonly lines: readonly string[] }[];
  readonly links: readonly {
    readonly from: string;
    readonly to: string;
    readonly link: Link;
    readonly lines: readonly string[];
  }[];
}

const LONGEST_DETAIL = 40;

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
const cut = (text: string): string => text.replace(new RegExp(`^(.{${LONGEST_DETAIL}}).+`, 'u'), '$1…');

export function outlineOf(topology: Topology): Outline {
  const { cards, links } = diagramOf(topology);
  // A name may be a keyword of the other language or hold anything at all, so it is only ever a label.
  const ids = new Map(cards.map(({ key }, index) => [key, `n${index + 1}`]));
  return {
    nodes: cards.map(({ key, kind, name }) => {
      const detail = cut(oneLine(cardSummary(topology, key).detail ?? ''));
      const subtitle = [kindLabel(topology.format, kind), detail].filter(Boolean).join(' · ');
      return { id: ids.get(key) ?? '', kind, lines: [oneLine(name) || '(no name)', subtitle] };
    }),
    links: links.map((link) => {
      const edge = edgeAt(topology, link.key);
      const lines = (edge ? labelLinesOf(edge) : []).map(oneLine).filter(Boolean);
      return { from: ids.get(link.source) ?? '', to: ids.get(link.target) ?? '', link, lines };
    }),
  };
}
