import { type Reading, isPastLimit } from '../model/reading';
import { slice, type Span } from '../base/text/edit';
import { startsLine } from '../base/text/lines';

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

/** The blocks, prompts, lists and runs of comments that span lines. A block's span ends with its closing bracket. */
export function foldsIn(reading: Reading): Fold[] {
  if (isPastLimit(reading)) return [];
  const { text } = reading.source;
  const { blocks, comments } = reading.topology.language.editor.outline(reading);
  return [
    ...blocks.map(({ from, to }): Fold => ({ from, to, kind: 'block' })),
    ...commentRuns(text, comments).map((run): Fold => ({ ...run, kind: 'comment' })),
  ]
    .filter((fold) => slice(text, fold).includes('\n'))
    .toSorted((a, b) => a.from - b.from);
}
