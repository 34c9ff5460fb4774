import type { Card, Diagram, Line } from '../diagram/diagram';
import { labelTextsOf } from '../diagram/labels';
import { frameTitleOf } from '../diagram/notes';
import { edgeAt } from '../model/lookup';
import type { Topology } from '../model/model';
import { NOTE_SIGN } from '../model/notes';
import { oneLine } from '../diagram/text';

/** A diagram for a tool that does its own layout. Labels are whole, and on one line each. */
export interface Outline {
  readonly nodes: readonly { readonly id: string; readonly kind: Card['kind']; readonly rows: readonly string[] }[];
  readonly lines: readonly {
    readonly from: string;
    readonly to: string;
    readonly line: Line;
    readonly rows: readonly string[];
  }[];
  /** The named frames. Those of the layer may overlap, which the other tools cannot draw. */
  readonly frames: readonly { readonly id: string; readonly title: string; readonly ids: readonly string[] }[];
}

const LONGEST_SUBTITLE = 48;

const cut = (text: string): string => text.replace(new RegExp(`^(.{${LONGEST_SUBTITLE}}).+`, 'u'), '$1…');
const tidy = (rows: readonly string[]): string[] => rows.map((row) => oneLine(row).trim()).filter(Boolean);

const noteRowsOf = (note = ''): string[] => tidy(note.split('\n')).map((row) => NOTE_SIGN + row);

function rowsOf({ kind, name, note, subtitle = kind === 'gate' ? 'Gate' : '', flags = [] }: Card): string[] {
  if (kind === 'note') return noteRowsOf(note);
  const joins = flags.flatMap(({ role, text }) => (role === 'join' ? [`join: ${text}`] : []));
  return [tidy([name])[0] ?? '(no name)', ...tidy([subtitle]).map(cut), ...tidy(joins), ...noteRowsOf(note)];
}

export function outlineOf(topology: Topology, { cards, lines, frames = [] }: Diagram): Outline {
  // A name may be a keyword of the other language or hold anything at all, so it is only ever a label.
  const ids = new Map(cards.map(({ key }, index) => [key, `n${index + 1}`]));
  return {
    nodes: cards.map((card) => ({ id: ids.get(card.key) ?? '', kind: card.kind, rows: rowsOf(card) })),
    lines: lines.map((line) => {
      const edge = edgeAt(topology, line.key);
      const rows = tidy(edge ? labelTextsOf(topology, edge) : [line.label?.rows.join('') ?? '']);
      return {
        from: ids.get(line.source) ?? '',
        to: ids.get(line.target) ?? '',
        line,
        rows: [...rows, ...noteRowsOf(line.note)],
      };
    }),
    frames: frames
      .filter(({ key }) => frameTitleOf(key) !== undefined)
      .map(({ title, members }, index) => ({
        id: `f${index + 1}`,
        title,
        ids: members.flatMap((key) => ids.get(key) ?? []),
      })),
  };
}
