import { isAtReading } from '../languages/at/read';
import { outlineOf } from '../languages/at/binding/sites';
import type { Reading } from '../model/reading';
import { slice, type Span } from '../base/text/edit';
import { startsLine } from '../base/text/lines';
import { isCloser, isComment, isOpener, jsonTokens } from '../model/json5/tokens';

export interface Fold extends Span {
  readonly kind: 'block' | 'comment';
}

/** Comments on lines of their own that follow each other fold as one. */
function commentRuns(text: string, comments: readonly Span[]): Span[] {
  const runs: { from: number; to: number }[] = [];
  for (const { from, to } of comments.filter((comment) => startsLine(text, comment.from))) {
    const run = runs.at(-1);
    if (run && /^\r?\n[ \t]*$/.test(text.slice(run.to, from))) run.to = to;
    else runs.push({ from, to });
  }
  return runs;
}

function spansIn(reading: Reading): { blocks: Span[]; comments: readonly Span[] } {
  if (isAtReading(reading)) {
    const { tree } = reading.binding;
    return {
      blocks: [...(tree.root ? [tree.root] : []), ...outlineOf(reading.binding).sites.map(({ item }) => item)],
      comments: tree.comments,
    };
  }
  const tokens = jsonTokens(reading.source.text);
  const open: number[] = [];
  const blocks = tokens.flatMap((token) => {
    if (isOpener(token)) open.push(token.from);
    const from = isCloser(token) ? open.pop() : undefined;
    return from === undefined ? [] : [{ from, to: token.to }];
  });
  return { blocks, comments: tokens.filter(isComment) };
}

/** The blocks, prompts, lists and runs of comments that span lines. A block's span ends with its closing bracket. */
export function foldsIn(reading: Reading): Fold[] {
  const { text } = reading.source;
  const { blocks, comments } = spansIn(reading);
  return [
    ...blocks.map(({ from, to }): Fold => ({ from, to, kind: 'block' })),
    ...commentRuns(text, comments).map((run): Fold => ({ ...run, kind: 'comment' })),
  ]
    .filter((fold) => slice(text, fold).includes('\n'))
    .toSorted((a, b) => a.from - b.from);
}
