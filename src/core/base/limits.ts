export const LIMITS = { fileBytes: 10_000_000, nodes: 20_000, edges: 100_000, depth: 200 } as const;

export type Limit = keyof typeof LIMITS;

export const LIMIT_MESSAGES: Record<Limit, string> = {
  fileBytes: 'The file is larger than the limit of 10 MB.',
  nodes: 'The file has more than the limit of 20,000 nodes.',
  edges: 'The file has more than the limit of 100,000 edges.',
  depth: 'The file is nested deeper than the limit of 200 levels.',
};

/** Thrown inside a reader to stop at once; `read` turns it into a finding. */
export class LimitExceeded extends Error {
  constructor(
    limit: Limit,
    readonly offset = 0,
  ) {
    super(LIMIT_MESSAGES[limit]);
  }
}

/** Gives what `work` gives, or undefined if it took too long and was stopped. Only a host can interrupt running code. */
export type TimeLimit = <T>(work: () => T) => T | undefined;
