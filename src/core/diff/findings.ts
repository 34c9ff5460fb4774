import { messageWithFile, type Finding } from '../model/finding';
import { pairBy } from '../model/pairing';
import type { Alignment } from './align';

export type PlainFinding = Omit<Finding, 'fixes'>;

export interface FindingsCompared {
  readonly introduced: readonly PlainFinding[];
  /** As they stand in the new version. */
  readonly existing: readonly PlainFinding[];
  readonly resolved: readonly PlainFinding[];
}

const WORD = /"([^"]*)"|[\p{L}_][\p{L}\p{N}_-]*/gu;

/** Sorts the errors and warnings of two versions. One that only moved, or whose subject was renamed, is not new. */
export function compareFindings(
  { origins, renames }: Alignment,
  before: readonly PlainFinding[],
  after: readonly PlainFinding[],
): FindingsCompared {
  const serious = (findings: readonly PlainFinding[]): PlainFinding[] =>
    findings
      .filter(({ severity }) => severity !== 'info')
      .map((found) => ({ ...found, message: messageWithFile(found) }));
  const [olds, news] = [serious(before), serious(after)];
  const oldNames = new Map([...renames].map(([from, to]) => [to, from]));
  // Numbers are left out because they may be lines, and the order because a loop may be told from another start.
  const gist = ({ rule, message }: PlainFinding): string => {
    const words = [...message.matchAll(WORD)].flatMap(([word, inQuotes = word]) =>
      oldNames.has(inQuotes) || renames.has(inQuotes) ? inQuotes : inQuotes.split(/[\s.]+/),
    );
    return [rule, ...[...new Set(words.map((word) => oldNames.get(word) ?? word))].toSorted()].join(' ');
  };
  const subject = ({ key = '' }: PlainFinding, side: 'a' | 'b'): string | undefined =>
    side === 'a' ? key : (origins.get(key)?.key ?? key);
  const pairs = pairBy(olds, news, (finding, side) => `${subject(finding, side)} ${gist(finding)}`, gist);
  const kept = new Set(pairs.values());
  return {
    introduced: news.filter((finding) => !kept.has(finding)),
    existing: news.filter((finding) => kept.has(finding)),
    resolved: olds.filter((finding) => !pairs.has(finding)),
  };
}
