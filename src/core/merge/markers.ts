import type { Span } from '../base/text/edit';
import { lineBreakOf } from '../base/text/lines';
import { sharedRuns } from './lines';
import { SIDES, type Side } from './sides';

export interface Marked {
  readonly text: string;
  readonly conflicts: number;
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Low for a line that begins something: one that stands far left, and is neither blank nor a closing bracket. */
const depthOf = (line = ''): number => (/^\s*(?:[\]}]|$)/.test(line) ? Infinity : line.search(/\S/));

/** Where only one text has some lines, they may be marked a little higher to the same effect. This finds a block's start. */
function bestLift(lines: readonly string[], { from, to }: Span, room: number): number {
  let best = 0;
  for (let lift = 1; lift <= room && lines[from - lift] === lines[to - lift]; lift++)
    if (depthOf(lines[from - lift]) < depthOf(lines[from - best])) best = lift;
  return best;
}

const openBraces = (lines: readonly string[]): number => {
  const code = lines.join('').replace(/"(?:[^"\\\n]|\\.)*"/g, '');
  return code.split('{').length - code.split('}').length;
};

/** The lines `from` to `to` of each text. */
type Stretch = Record<Side, Span>;

/** Differences are joined until both sides are equally deep in braces, so that each can be decided on its own. */
function differences(mine: readonly string[], theirs: readonly string[]): Stretch[] {
  const found: Stretch[] = [];
  let [myFrom, theirFrom, imbalance] = [0, 0, 0];
  const end = { inFirst: mine.length, inSecond: theirs.length, count: 0 };
  for (const { inFirst: myTo, inSecond: theirTo, count } of [...sharedRuns(mine, theirs), end]) {
    if (myTo > myFrom || theirTo > theirFrom) {
      const earlier = imbalance === 0 ? undefined : found.pop();
      found.push({
        mine: { from: earlier?.mine.from ?? myFrom, to: myTo },
        theirs: { from: earlier?.theirs.from ?? theirFrom, to: theirTo },
      });
      imbalance += openBraces(mine.slice(myFrom, myTo)) - openBraces(theirs.slice(theirFrom, theirTo));
    }
    [myFrom, theirFrom] = [myTo + count, theirTo + count];
  }
  return found;
}

/** One text that has both, with git's markers around each stretch of lines in which they differ. */
export function markDifferences(myText: string, theirText: string, markerSize: number): Marked {
  if (myText === theirText) return { text: myText, conflicts: 0 };
  const lineBreak = lineBreakOf(myText);
  const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : text + lineBreak);
  const lines = { mine: linesOf(ended(myText)), theirs: linesOf(ended(theirText)) };
  const marker = (sign: string, label = ''): string => sign.repeat(markerSize) + label + lineBreak;
  const stretches = differences(lines.mine, lines.theirs);
  let [text, done] = ['', 0];
  for (const stretch of stretches) {
    const filled = SIDES.filter((side) => stretch[side].to > stretch[side].from);
    const only = filled.length === 1 ? filled[0] : undefined;
    const lift = only ? bestLift(lines[only], stretch[only], stretch.mine.from - done) : 0;
    const part = (side: Side): string => lines[side].slice(stretch[side].from - lift, stretch[side].to - lift).join('');
    text += lines.mine.slice(done, stretch.mine.from - lift).join('');
    text += marker('<', ' ours') + part('mine') + marker('=') + part('theirs') + marker('>', ' theirs');
    done = stretch.mine.to - lift;
  }
  return { text: text + lines.mine.slice(done).join(''), conflicts: stretches.length };
}
