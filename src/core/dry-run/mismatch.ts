import { counted } from '../base/text/wording';
import { nodeNamed } from '../model/lookup';
import type { Topology } from '../model/model';
import { isVisit, tellingVerdicts, wentWrong, type Attempt } from './attempt';
import type { Run } from './run';
import type { Scenario } from './scenario';

/** The attempts that went wrong and were not tried again. */
const givenUp = (attempts: readonly Attempt[]): Attempt[] =>
  attempts.filter((attempt, index) => wentWrong(attempt) && (attempts[index + 1]?.try ?? 1) === 1);

const describeFailure = ({ node, message }: Attempt): string => `At ${node}: ${message}`;

/** The latest of the `earlier` attempts that can have kept the run from a node. */
function whyNotReached(topology: Topology, name: string, earlier: readonly Attempt[]): string | undefined {
  if (!nodeNamed(topology, name)) return 'Nothing has that name now.';
  const failures = new Set(givenUp(earlier));
  for (const attempt of earlier.toReversed()) {
    const isSkipped = attempt.node === name && attempt.outcome === 'skipped';
    if (failures.has(attempt) || isSkipped) return describeFailure(attempt);
    const closed = tellingVerdicts(attempt).find(({ to, taken }) => to === name && !taken);
    if (closed) return `The edge from ${attempt.node} to ${name} is not taken: ${closed.reason}.`;
    const note = attempt.notes.find((text) => text.startsWith(`${name} `));
    if (note) return note;
  }
  return undefined;
}

function whyReached(name: string, earlier: readonly Attempt[]): string | undefined {
  const sender = earlier.findLast(({ spawned }) => spawned.some(({ kind }) => kind === name));
  if (!sender) return undefined;
  if (wentWrong(sender)) return describeFailure(sender);
  const reason = sender.edges.find(({ to, taken }) => to === name && taken)?.reason;
  return `${sender.node} hands over to ${name}${reason ? `: ${reason}` : ''}.`;
}

/** The first visit that is not the expected one, and what led to it. */
function wrongVisit(
  topology: Topology,
  expected: readonly string[],
  { attempts, warnings }: Run,
): (string | undefined)[] {
  const visits = attempts.filter(isVisit);
  const differing = expected.findIndex((name, index) => visits[index]?.node !== name);
  const index = differing < 0 ? expected.length : differing;
  const [wanted, actual] = [expected[index], visits[index]];
  const earlier = actual ? attempts.slice(0, attempts.indexOf(actual)) : attempts;
  if (wanted === undefined) {
    if (!actual) return [];
    return [
      `The run should end after ${counted(index, 'visit')}, but goes on to ${actual.node}.`,
      whyReached(actual.node, earlier),
    ];
  }
  const lastWord = actual
    ? whyReached(actual.node, earlier)
    : earlier[0] && `${earlier.at(-1)?.node} hands over to nothing.`;
  return [
    `Visit ${index + 1} should be ${wanted}, but ${actual ? `is ${actual.node}` : 'the run ends before it'}.`,
    whyNotReached(topology, wanted, earlier) ?? lastWord ?? warnings[0],
  ];
}

/** Why a scenario fails, if it does: what differs from its `expect`, and the cause. */
export function whyFailing(topology: Topology, { expect }: Scenario, run: Run): string | undefined {
  const { status, summary, attempts } = run;
  if (status === 'limit') return summary;
  if (!expect) return undefined;
  const sentences = wrongVisit(topology, expect.visits, run);
  if (sentences.length === 0 && expect.status !== undefined && expect.status !== status) {
    const cause =
      status === 'failed' ? givenUp(attempts).findLast(({ node }) => run.failedAt?.includes(node)) : undefined;
    sentences.push(`It should have ${expect.status}. ${summary}`, cause && describeFailure(cause));
  }
  return sentences.filter(Boolean).join(' ') || undefined;
}
