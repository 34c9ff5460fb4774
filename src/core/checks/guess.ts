import { distance } from 'fastest-levenshtein';
import { quoted } from '../text/wording';

const MOST_COMPARISONS = 200_000;

export const didYouMean = (guess: string | undefined): string => (guess ? ` Did you mean ${quoted(guess)}?` : '');

const folded = (name: string): string => name.toLowerCase().replaceAll(/[-_ ]/g, '');
const sorted = (name: string): string => name.split('').toSorted().join('');

/** Edit distance, in which two letters that changed places count as one slip. */
function slips(a: string, b: string): number {
  const count = distance(a, b);
  return count === 2 && sorted(a) === sorted(b) ? 1 : count;
}

/**
 * Returns a function that gives the candidate which a name is a likely slip for. It stops guessing after a fixed amount
 * of work, so that thousands of unknown names among thousands of known ones stay quick.
 */
export function guesser(candidates: Iterable<string>): (name: string) => string | undefined {
  let pairs: (readonly [string, string])[] | undefined;
  let budget = MOST_COMPARISONS;
  return (name) => {
    pairs ??= Array.from(candidates, (candidate) => [candidate, folded(candidate)] as const);
    if (budget < 0 || name.length > 200) return undefined;
    budget -= pairs.length;
    const wanted = folded(name);
    let limit = Math.min(Math.floor((wanted.length + 1) / 4), 3);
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
