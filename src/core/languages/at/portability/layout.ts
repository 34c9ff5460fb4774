import { edit } from '../../../checks/repairs';
import { replace, slice, type Span, type TextEdit } from '../../../base/text/edit';
import { indentAt, lineBreakOf, startsLine } from '../../../base/text/lines';
import { DOCUMENT } from '../../../model/model';
import { portabilityRule, problem } from '../lint/text-rule';
import { outlineOf, type Scope } from '../binding/sites';
import type { Body, EntryItem, Item } from '../syntax/tree';
import { styleOf } from '../write/style';

/** The indentation that a block's header has, or will have once it starts a line. */
function indentOf(text: string, { site, body }: Scope, unit: string): string {
  if (!site) return indentAt(text, body.from);
  return startsLine(text, site.item.from) ? indentAt(text, site.item.from) : indentOf(text, site.scope, unit) + unit;
}

/** What stands before each item of a block, and after the last. */
function gapsOf({ body }: Scope): Span[] {
  return [...body.items, undefined].map((item, index) => ({
    from: body.items[index - 1]?.to ?? body.from,
    to: item?.from ?? body.to,
  }));
}

function spreadOut(text: string, scope: Scope, unit: string): TextEdit[] {
  const outer = lineBreakOf(text) + indentOf(text, scope, unit);
  return gapsOf(scope).flatMap((gap, index) => {
    const written = slice(text, gap);
    const isEdgeOfFile = gap.from === 0 || gap.to === text.length;
    if (!written.includes('\n') && !isEdgeOfFile)
      return [replace(gap, index < scope.body.items.length ? outer + unit : outer)];
    const comma = /^[ \t]*,/.exec(written)?.[0];
    return comma ? [replace({ from: gap.from, to: gap.from + comma.length }, '')] : [];
  });
}

/** Compiler 0.2.5 keeps `#` in a prompt only if the prompt starts its line. */
const hasHash = (item: Item | undefined): boolean =>
  item?.type === 'entry' && item.value?.type === 'prompt' && item.value.text.includes('#');

/** The index among `gapsOf` of the first that has a comma or lacks the line break that it needs, else -1. */
function firstCrowdedGap(text: string, { from, to, items }: Body): number {
  const [first] = items;
  if (first && hasHash(first) && !text.slice(from, first.from).includes('\n')) return 0;
  const before = items.findIndex((item, index) => {
    const next = items[index + 1];
    if (text[item.to] === '\n' && item.to < (next?.from ?? to)) return false;
    const written = text.slice(item.to, next?.from ?? to);
    return /^[ \t]*,/.test(written) || (next !== undefined && !written.includes('\n'));
  });
  return before < 0 ? -1 : before + 1;
}

export const sharedLine = portabilityRule(
  {
    id: 'shared-line',
    portability: 'Fields that share a line',
    codes: ['V90'],
    summary:
      'Several fields, blocks or flow statements share a line, or a field ends in a comma. The first value swallows the rest (F8, F12).',
  },
  function* ({ binding }) {
    const { text } = binding;
    const { unit } = styleOf(binding);
    for (const scope of outlineOf(binding).scopes) {
      const { items } = scope.body;
      const index = firstCrowdedGap(text, scope.body);
      if (index < 0) continue;
      const item = items[index] ?? items[index - 1];
      if (!item || items.some(({ type }) => type === 'stray')) continue;
      const message =
        'Compiler 0.2.5 reads one field, block or flow statement to a line, with no comma after it. It loses or garbles the rest.';
      const remedy = edit('Put each on a line of its own', ...spreadOut(text, scope, unit));
      yield { ...problem(scope.key, item.type === 'entry' ? item.key : item, message, remedy), code: 'V90' };
    }
  },
);

function braceOf({ body, value }: EntryItem): number | undefined {
  return body ? body.from - 1 : value?.type === 'prompt' ? value.from : undefined;
}

export const lateBrace = portabilityRule(
  {
    id: 'late-brace',
    portability: 'Braces on a later line',
    summary: "A block's `{` is not on the line of its header, so compiler 0.2.5 loses the block (F8).",
  },
  function* ({ binding }) {
    const { text, tree } = binding;
    const blocks = [...(tree.root ? [{ item: tree.root, key: DOCUMENT }] : []), ...outlineOf(binding).sites];
    for (const { item, key } of blocks) {
      const brace = braceOf(item);
      if (brace === undefined) continue;
      const headerEnd = ((item.body && item.value) || item.name || item.key).to;
      const between = text.slice(headerEnd, brace);
      if (!between.includes('\n')) continue;
      const notes = between.replace(/^[ \t]*:/, '').trimEnd();
      const rest =
        notes === '' ? '' : notes + (/^[ \t]*\r?\n/.test(text.slice(brace + 1, brace + 200)) ? '' : lineBreakOf(text));
      const remedy =
        item.body || notes === ''
          ? edit('Move the brace up', replace({ from: headerEnd, to: brace + 1 }, ` {${rest}`))
          : undefined;
      yield problem(
        key,
        { from: brace, to: brace + 1 },
        'Compiler 0.2.5 loses a block whose "{" is not on the line of its header.',
        remedy,
      );
    }
  },
);

const LONG_RUN = 1000;

export const longGap = portabilityRule(
  {
    id: 'long-gap',
    portability: 'Very long runs of blank or comment lines',
    summary: 'A thousand or more blank or comment lines follow each other, which makes compiler 0.2.5 slow (F20).',
  },
  function* ({ binding }) {
    const { text } = binding;
    const isLong = ({ from, to }: Span): boolean => to - from >= LONG_RUN;
    const longScopes = outlineOf(binding).scopes.filter(({ body }) => isLong(body));
    for (const gap of longScopes.flatMap((scope) => gapsOf(scope).filter(isLong))) {
      const lines = slice(text, gap).split('\n');
      if (lines.length <= LONG_RUN) continue;
      const inner = lines.slice(1, -1);
      const comments = inner.filter((line) => line.trim() !== '');
      const short = [lines[0], ...(comments.length < LONG_RUN - 1 ? comments : []), lines.at(-1)].join('\n');
      // Text after the root's closing brace is never looked at.
      const moved =
        comments.length < LONG_RUN - 1
          ? []
          : [replace({ from: text.length, to: text.length }, `${lineBreakOf(text)}${comments.join('\n')}\n`)];
      const remedy = edit(
        moved.length > 0 ? 'Move the comments to the end of the file' : 'Remove the blank lines',
        replace(gap, short),
        ...moved,
      );
      const message = `Compiler 0.2.5 takes seconds over a run of ${inner.length} blank or comment lines.`;
      yield problem(DOCUMENT, { from: gap.from, to: gap.from }, message, remedy);
    }
  },
);
