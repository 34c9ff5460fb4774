import type { FlowVertex } from '@mermaid-js/diagram-flowchart/language';
import { NODE_KINDS, type Entry, type NodeKind } from '../../model/model';
import { NAME } from '../../model/vocabulary/names';
import { rowsIn, withNoteApart } from './labels';

export interface NodeDraft {
  readonly kind: NodeKind;
  readonly name: string;
  readonly entries: readonly Entry[];
  readonly note?: string;
}

const MOST_WORDS = 5;

/** `Review the draft?` gives `review-the-draft`. Undefined for a text without a Latin word. */
export function nameFor(text: string): string | undefined {
  if (NAME.test(text)) return text;
  const plain = text.normalize('NFKD').replace(/[\p{M}'’]/gu, '');
  const words = plain
    .toLowerCase()
    .replace(/^[^a-z]+/, '')
    .match(/[a-z\d]+/g);
  return words?.slice(0, MOST_WORDS).join('-');
}

/** Such as `A`, `B2` or `id1`, which say nothing. */
const PLACEHOLDER = /^(?:[a-z]{1,2}|(?:[a-z]{0,2}|node|step)[_-]?\d+[a-z]?)$/i;

/** A chart from elsewhere does not say what runs its boxes, so each is an agent, described by its label. */
export function drawnNode({ id, text, labelType }: FlowVertex): NodeDraft {
  const rows = rowsIn(text, labelType);
  const [ofId, ofLabel] = [nameFor(id), nameFor(rows[0] === id ? id : (rows[0] ?? '').toLowerCase())];
  const name = (PLACEHOLDER.test(id) ? (ofLabel ?? ofId) : (ofId ?? ofLabel)) ?? 'node';
  const label = rows.join(' ');
  const entries =
    label.toLowerCase() === name.toLowerCase() || label === ''
      ? []
      : [{ key: 'description', value: label, quoted: true }];
  return { kind: 'agent', name, entries };
}

/** An export numbers its cards, and gives each the class of its kind. */
export const isOwnExport = (vertices: readonly FlowVertex[]): boolean =>
  vertices.every(({ id, classes }) => /^n\d+$/.test(id) && classes.length === 1) &&
  vertices.some(({ classes }) => NODE_KINDS.some((kind) => kind === classes[0]));

/** The field that the second row of a card shows, as in `Agent · sonnet`. */
function detailIn(kind: NodeKind, subtitle: string): Entry | undefined {
  const [first = '', second] = subtitle.split(' · ');
  const detail = second ?? first;
  // Other kinds of card and the cards of a Barnum config have other first words, and a long text is cut short.
  const isOfKind =
    second === undefined ? kind === 'orchestrator' && !/^Orchestrator$/.test(first) : first.toLowerCase() === kind;
  if (!isOfKind || detail === '' || detail.endsWith('…')) return undefined;
  if (kind === 'group') return { key: 'members', value: detail.split(', ') };
  if (kind === 'human')
    return /^\d+[a-z]$/.test(detail) ? { key: 'timeout', value: detail } : { key: 'who', value: detail, quoted: true };
  return { key: kind === 'action' ? 'kind' : 'model', value: detail };
}

/** Undefined for a card that is no node, such as a store in a layer. */
export function exportedNode({ text, labelType, classes }: FlowVertex): NodeDraft | undefined {
  const kind = NODE_KINDS.find((candidate) => candidate === classes[0]);
  if (!kind) return undefined;
  const { rows, note } = withNoteApart(rowsIn(text, labelType));
  const [title = '', subtitle = '', ...flags] = rows;
  const join = flags.find((flag) => /^join: (?!all$)/.test(flag))?.slice('join: '.length);
  const entries = [detailIn(kind, subtitle), join === undefined ? undefined : { key: 'join', value: join }];
  return { kind, name: nameFor(title) ?? kind, note, entries: entries.filter((entry) => entry !== undefined) };
}
