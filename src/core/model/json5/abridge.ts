import type { Span } from '../../base/text/edit';
import { lastAtOrBefore } from '../../base/text/lines';
import type { Scan } from './scan';
import type { JsonNode } from './tree';

/** Less than the whole text, for the parser. */
export interface Abridged {
  readonly text: string;
  readonly offsetInText: (offset: number) => number;
  /** The objects that stand as `{}`, by their offset in the whole text. */
  readonly leftOut?: ReadonlyMap<number, JsonNode>;
}

/** Leaves out the content of each of the scan's objects for which `nodeFor` has a node. */
export function abridge({ code, objects }: Scan, nodeFor: (object: Span) => JsonNode | undefined): Abridged {
  const leftOut = new Map<number, JsonNode>();
  const parts: string[] = [];
  // Where each kept part starts in the abridged text, and how much was left out before it.
  const [starts, skipped] = [[0], [0]];
  let [length, done] = [0, 0];
  for (const object of objects) {
    const node = nodeFor(object);
    if (!node) continue;
    leftOut.set(object.from, node);
    parts.push(code.slice(done, object.from + 1));
    length += object.from + 1 - done;
    done = object.to - 1;
    starts.push(length);
    skipped.push(done - length);
  }
  parts.push(code.slice(done));
  const offsetInText = (offset: number): number => offset + (skipped[lastAtOrBefore(starts, offset)] ?? 0);
  return { text: parts.join(''), offsetInText, leftOut };
}
