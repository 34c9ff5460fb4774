import { lastAtOrBefore } from '../../base/text/lines';
import type { Part } from './scan';
import type { JsonNode } from './tree';

/** Less than the whole text, for the parser. */
export interface Abridged {
  readonly text: string;
  readonly offsetInText: (offset: number) => number;
  /** The parts that stand as `{}` or `[]`, by their offset in the whole text. */
  readonly leftOut: ReadonlyMap<number, JsonNode>;
}

/** The text of `whole`, without the content of each of its parts for which `nodeFor` has a node. */
export function abridge(code: string, whole: Part, nodeFor: (part: Part) => JsonNode | undefined): Abridged {
  const leftOut = new Map<number, JsonNode>();
  const kept: string[] = [];
  // Where each kept stretch starts in the abridged text, and how much was left out before it.
  const [starts, skipped] = [[0], [whole.from]];
  let [length, done] = [0, whole.from];
  for (const part of whole.parts) {
    const node = nodeFor(part);
    if (!node) continue;
    leftOut.set(part.from, node);
    kept.push(code.slice(done, part.from + 1));
    length += part.from + 1 - done;
    done = part.to - 1;
    starts.push(length);
    skipped.push(done - length);
  }
  kept.push(code.slice(done, whole.to));
  const offsetInText = (offset: number): number => offset + (skipped[lastAtOrBefore(starts, offset)] ?? 0);
  return { text: kept.join(''), offsetInText, leftOut };
}
