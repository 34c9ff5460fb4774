import { entryAt, listAt, textAt } from '../model/entries';
import type { Topology, TopologyNode } from '../model/model';

export const fallbackIn = (policy: string | undefined): string | undefined =>
  /^fallback\s+(\S+)$/.exec(policy ?? '')?.[1];

/** The nodes that a node names to take over when it fails or times out. */
export const fallbacksOf = ({ entries }: TopologyNode): string[] =>
  ['on-fail', 'on-timeout'].flatMap((key) => fallbackIn(textAt(entries, key)) ?? []);

export const errorHandler = ({ sections }: Topology): string | undefined => textAt(sections, 'meta', 'error-handler');

const isAdvisory = ({ entries }: TopologyNode): boolean => textAt(entries, 'behavior') === 'advisory';

/** The first try and all retries. */
export function triesOf({ entries }: TopologyNode): number {
  const count = entryAt(entries, 'retry')?.entries
    ? (textAt(entries, 'retry', 'max') ?? '1')
    : textAt(entries, 'retry');
  if (count === undefined) return textAt(entries, 'on-fail') === 'retry' ? 2 : 1;
  return 1 + Math.max(0, Number.parseInt(count) || 0);
}

export const sameErrorType = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export const isRetryable = ({ entries }: TopologyNode, errorType: string): boolean =>
  !listAt(entries, 'retry', 'non-retryable').some((type) => sameErrorType(type, errorType));

/** The field that says what follows a failure, and what it says. */
export function policyOf(node: TopologyNode, timedOut: boolean): { field: string; value: string } | undefined {
  const field = timedOut && node.kind === 'human' ? 'on-timeout' : 'on-fail';
  const value = textAt(node.entries, field);
  if (isAdvisory(node) && (node.kind === 'gate' || value === undefined))
    return { field: 'behavior', value: 'advisory' };
  return value === undefined || value === 'retry' ? undefined : { field, value };
}

/** Whether a failed node's edges are followed all the same, with no output. */
export const goesOn = (policy: string): boolean => ['skip', 'continue', 'advisory'].includes(policy);

/** How many of `size` branches may fail under `tolerance: 2` or `tolerance: 25%`. */
export function tolerated(tolerance: string, size: number): number {
  const amount = Number.parseInt(tolerance) || 0;
  return tolerance.includes('%') ? Math.floor((amount * size) / 100) : amount;
}
