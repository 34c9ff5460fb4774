import type { Span } from '../../../base/text/edit';
import { BOM, indentAt, startsLine } from '../../../base/text/lines';
import { joinLines, type Style } from './style';

export interface Insertion {
  readonly lines: readonly string[];
  /** Set off by a blank line, as a block among blocks is. */
  readonly spaced?: boolean;
}

/** What is to happen to the items of one block or list. */
export class Plan {
  readonly replaced = new Map<Span, string>();
  readonly removed = new Set<Span>();
  readonly inserted = new Map<Span | undefined, Insertion[]>();
  /** Items that trade places, in their new order. Each takes its comments along. */
  order: readonly Span[] = [];

  /** With no `anchor`, before all items. */
  insertAfter(anchor: Span | undefined, insertion: Insertion): void {
    const earlier = this.inserted.get(anchor);
    if (earlier) earlier.push(insertion);
    else this.inserted.set(anchor, [insertion]);
  }
}

/** An item with all that comes before it (`lead`) and the comma and comment that follow it on its line (`tail`). */
interface Segment {
  item?: Span;
  lead: string;
  text: string;
  tail: string;
}

interface Container extends Span {
  readonly items: readonly Span[];
}

const TAIL = /^[ \t]*,?(?:[ \t]*#[^\r\n]*|[ \t]*(?=\r?\n))|^[ \t]*,/;
const LAST_LINE = /\r?\n[ \t]*$/;
const FIRST_BLANK_LINE = /^\r?\n[ \t]*(?=\r?\n)/;
const isBlank = (text: string): boolean => text.trim() === '';

/** The index at which the comment lines directly above an item begin in its lead. */
function attachedCommentsAt(lead: string): number {
  const lines = lead.split('\n');
  const first = lines.slice(0, -1).findLastIndex((line) => !line.trimStart().startsWith('#')) + 1;
  const start = lines.slice(0, first).reduce((length, line) => length + line.length + 1, 0);
  return first === lines.length - 1 ? lead.length : lead.indexOf('#', start);
}

function reorder(segments: readonly Segment[], order: readonly Span[]): Segment[] {
  const moving = new Set(order);
  const byItem = new Map(segments.map((segment) => [segment.item, segment]));
  const queue = order.map((item) => byItem.get(item)).values();
  const ownLines = segments.every(({ lead }) => lead.includes('\n'));
  return segments.map((slot) => {
    const mover = slot.item && moving.has(slot.item) ? queue.next().value : undefined;
    if (!mover) return slot;
    if (!ownLines) return { ...slot, item: mover.item, text: mover.text };
    return {
      ...mover,
      lead: slot.lead.slice(0, attachedCommentsAt(slot.lead)) + mover.lead.slice(attachedCommentsAt(mover.lead)),
    };
  });
}

/** What stands before the next item once the item between two leads is gone. Comments on their own lines stay. */
function joinLeads(gone: string, next: string, { isFirst, isLast }: { isFirst: boolean; isLast: boolean }): string {
  if (!next.includes('\n')) return isLast && !gone.includes('\n') ? next : gone;
  const kept = gone.includes('\n') ? gone.replace(LAST_LINE, '') : '';
  if (!isBlank(kept)) return kept + next;
  if (isFirst && !isLast) return kept + next.replace(FIRST_BLANK_LINE, '');
  return isLast || FIRST_BLANK_LINE.test(next) ? next : kept + next;
}

function withCommas(segments: readonly Segment[], afterLast: boolean): Segment[] {
  return segments.map((segment, index) => {
    const comma = afterLast || index < segments.length - 1 ? ',' : '';
    const hasComma = /^[ \t]*,/.test(segment.tail);
    return hasComma === Boolean(comma) ? segment : { ...segment, tail: comma + segment.tail.replace(/^[ \t]*,/, '') };
  });
}

export interface SpliceOptions {
  /** The offset of the header, whose line gives the indentation. Absent for the file itself. */
  readonly header?: number;
  /** The items are those of a list. */
  readonly commas?: boolean;
}

/** The text of a container after the plan. Items that it does not touch keep every byte around them. */
export function splice(style: Style, container: Container, plan: Plan, { header, commas }: SpliceOptions): string {
  const { text, lineBreak } = style;
  const { items } = container;
  const tailAt = (from: number, index: number): string =>
    TAIL.exec(text.slice(from, items[index]?.from ?? container.to))?.[0] ?? '';
  const head = header === undefined ? (text.startsWith(BOM) ? BOM : '') : tailAt(container.from, 0);
  let at = container.from + head.length;
  const written = items.map((item, index): Segment => {
    const lead = text.slice(at, item.from);
    const tail = tailAt(item.to, index + 1);
    at = item.to + tail.length;
    return { item, lead, tail, text: plan.replaced.get(item) ?? text.slice(item.from, item.to) };
  });
  let foot = text.slice(at, container.to);
  const trailingComma = written.at(-1)?.tail.trimStart().startsWith(',') ?? false;

  const outer = header === undefined ? '' : indentAt(text, header);
  const ownLine = plan.inserted.size > 0 ? items.find((item) => startsLine(text, item.from)) : undefined;
  const indent = ownLine ? indentAt(text, ownLine.from) : header === undefined ? '' : outer + style.unit;
  // The compiler misreads several fields on one line, so a one-line block is opened up before it grows.
  if (plan.inserted.size > 0 && header !== undefined) {
    for (const segment of ownLine ? [] : written) {
      segment.lead = segment.lead.includes('\n') ? segment.lead : lineBreak + indent;
      segment.tail = commas ? segment.tail : segment.tail.replace(/^[ \t]*,/, '');
    }
    if (!foot.includes('\n') && !(commas && ownLine)) foot = lineBreak + outer;
  }
  // In a block that holds only comments, new items go below them.
  const notes = items.length === 0 && plan.inserted.size > 0 ? foot.trimEnd() : '';
  foot = foot.slice(notes.length);

  const segments: Segment[] = [];
  let gone: string | undefined;
  let afterInsertion = false;
  const insert = (anchor: Span | undefined): void => {
    for (const { lines, spaced } of plan.inserted.get(anchor) ?? []) {
      const blank = spaced && segments.length > 0 && style.unit !== '' ? lineBreak : '';
      const fresh = header === undefined && segments.length === 0 && notes === '' ? '' : blank + lineBreak + indent;
      segments.push({ lead: gone?.includes('\n') ? gone : fresh, text: joinLines(style, lines, indent), tail: '' });
      gone = undefined;
      afterInsertion = true;
    }
  };
  insert(undefined);
  for (const segment of plan.order.length > 0 ? reorder(written, plan.order) : written) {
    let lead =
      gone === undefined
        ? segment.lead
        : joinLeads(gone, segment.lead, { isFirst: segments.length === 0, isLast: false });
    if (afterInsertion && !/^\r?\n/.test(lead)) lead = lineBreak + indent + lead.trimStart();
    afterInsertion = false;
    gone = segment.item && plan.removed.has(segment.item) ? lead : undefined;
    if (gone === undefined) segments.push({ ...segment, lead });
    insert(segment.item);
  }
  if (gone !== undefined) foot = joinLeads(gone, foot, { isFirst: segments.length === 0, isLast: true });
  const final = commas ? withCommas(segments, trailingComma) : segments;
  // A comment that now comes last must not swallow the closing bracket.
  if (final.at(-1)?.tail.includes('#') && !foot.includes('\n') && header !== undefined) foot = lineBreak + outer;
  return head + notes + final.map(({ lead, text: item, tail }) => lead + item + tail).join('') + foot;
}
