import { lineBreakOf } from '../base/text/lines';
import { sharedRuns } from './lines';

export interface Marked {
  readonly text: string;
  readonly conflicts: number;
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Low for a line that begins something: one that stands far left, and is neither blank nor a closing bracket. */
const depthOf = (line = ''): number => (/^\s*(?:[\]}]|$)/.test(line) ? Infinity : line.search(/\S/));

/** Where only one text has some lines, they may be marked a little higher to the same effect. This finds a block's start. */
function bestLift(lines: readonly string[], from: number, to: number, room: number): number {
  let best = 0;
  for (let lift = 1; lift <= room && lines[from - lift] === lines[to - lift]; lift++)
    if (depthOf(lines[from - lift]) < depthOf(lines[from - best])) best = lift;
  return best;
}

/** One text that has both, with git's markers around each stretch of lines in which they differ. */
export function markDifferences(myText: string, theirText: string, markerSize: number): Marked {
  if (myText === theirText) return { text: myText, conflicts: 0 };
  const lineBreak = lineBreakOf(myText);
  const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : text + lineBreak);
  const [mine, theirs] = [linesOf(ended(myText)), linesOf(ended(theirText))];
  const marker = (sign: string, label = ''): string => sign.repeat(markerSize) + label + lineBreak;
  const pieces: string[][] = [];
  let [shared, myFrom, theirFrom, conflicts] = [0, 0, 0, 0];
  const end = { inFirst: mine.length, inSecond: theirs.length, count: 0 };
  for (const { inFirst: myTo, inSecond: theirTo, count } of [...sharedRuns(mine, theirs), end]) {
    if (myTo > myFrom || theirTo > theirFrom) {
      const room = myFrom - shared;
      const lift =
        myTo === myFrom
          ? bestLift(theirs, theirFrom, theirTo, room)
          : theirTo === theirFrom
            ? bestLift(mine, myFrom, myTo, room)
            : 0;
      pieces.push(
        mine.slice(shared, myFrom - lift),
        [marker('<', ' ours'), ...mine.slice(myFrom - lift, myTo - lift)],
        [marker('='), ...theirs.slice(theirFrom - lift, theirTo - lift), marker('>', ' theirs')],
      );
      shared = myTo - lift;
      conflicts++;
    }
    [myFrom, theirFrom] = [myTo + count, theirTo + count];
  }
  return { text: [...pieces.flat(), ...mine.slice(shared)].join(''), conflicts };
}
