import { distance } from 'fastest-levenshtein';
import { quoted } from '../base/text/wording';

const MOST_COMPARISONS = 200_000;
/** An index pays for itself only over many guesses. */
const COMPARISONS_BEFORE_INDEX = 20_000;
const LONGEST_NAME = 200;
/** Stands for any one character in a key of the index. */
const ANY = '\0';

export const didYouMean = (guess: string | undefined): string => (guess ? ` Did you mean ${quoted(guess)}?` : '');

const folded = (name: string): string => name.toLowerCase().replaceAll(/[-_ ]/g, '');
const sorted = (name: string): string => name.split('').toSorted().join('');

/** Edit distance, in which two letters that changed places count as one slip. */
function slips(a: string, b: string): number {
  const count = distance(a, b);
  return count === 2 && sorted(a) === sorted(b) ? 1 : count;
}

type Pair = readonly [candidate: string, folded: string];

const spliced = (text: string, at: number, count: number, put = ''): string =>
  text.slice(0, at) + put + text.slice(at + count);

/** The place of the first candidate for each folded name and, up to `most` keys, for each with one character open. */
function indexOf(pairs: readonly Pair[], most: number): Map<string, number> {
  const index = new Map<string, number>();
  const add = (key: string, place: number): unknown => index.has(key) || index.set(key, place);
  let left = most;
  for (const [place, [, name]] of pairs.entries()) {
    add(name, place);
    if (name.length > LONGEST_NAME) continue;
    for (let at = 0; at < name.length && left > 0; at++, left--) add(spliced(name, at, 1, ANY), place);
  }
  return index;
}

/** The keys of the names that differ by one character more, less or other, or by two neighbours changing places. */
const oneSlipFrom = (name: string): string[] =>
  Array.from({ length: name.length + 1 }, (_, at) => [
    spliced(name, at, 0, ANY),
    spliced(name, at, 1),
    spliced(name, at, 1, ANY),
    spliced(name, at, 2, name.charAt(at + 1) + name.charAt(at)),
  ]).flat();

/**
 * Returns a function that gives the candidate which a name is a likely slip for. It stops comparing after a fixed
 * amount of work, so that thousands of unknown names among thousands of known ones stay quick. Once it has many names
 * to guess, it looks up those that are one slip away, which it can go on doing after that.
 */
export function guesser(candidates: Iterable<string>): (name: string) => string | undefined {
  let pairs: Pair[] | undefined;
  let index: Map<string, number> | undefined;
  let budget = MOST_COMPARISONS;
  return (name) => {
    pairs ??= Array.from(candidates, (candidate) => [candidate, folded(candidate)] as const);
    if (name.length > LONGEST_NAME) return undefined;
    const wanted = folded(name);
    let limit = Math.min(Math.floor((wanted.length + 1) / 4), 3);
    if (!index && MOST_COMPARISONS - budget > COMPARISONS_BEFORE_INDEX) {
      index = indexOf(pairs, budget / 2);
      budget -= index.size;
    }
    if (index) {
      const places = limit > 0 ? oneSlipFrom(wanted).map((key) => index?.get(key) ?? Infinity) : [];
      const found = pairs[index.get(wanted) ?? Math.min(...places)]?.[0];
      if (found !== undefined && found !== name) return found;
    }
    if (budget < 0) return undefined;
    budget -= pairs.length;
    let best: string | undefined;
    for (const [candidate, other] of pairs) {
      if (candidate === name || Math.abs(other.length - wanted.length) > limit) continue;
      const count = slips(wanted, other);
      if (count <= limit) [best, limit] = [candidate, count - 1];
    }
    return best;
  };
}

export const closest = (name: string, candidates: Iterable<string>): string | undefined => guesser(candidates)(name);
