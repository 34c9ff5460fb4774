import { listed } from '../../base/text/wording';
import { resultAt, type LoggedTask, type RunLog } from './log';

export interface Tally {
  /** The tasks that succeeded. A `finally` hook is not counted. */
  ran: number;
  retries: number;
  dropped: number;
  /** The tasks that reported a failure, as only those of a folder export can. */
  failed: number;
  skipped: number;
  /** The tasks that are submitted and have not completed. */
  open: number;
}

/** How a real run stood when `played` tasks had completed. */
export interface Standing {
  readonly total: Readonly<Tally>;
  readonly byNode: ReadonlyMap<string, Readonly<Tally>>;
  readonly open: readonly LoggedTask[];
  readonly status: 'finished' | 'failed' | 'unfinished';
  /** The routing script ended the run. */
  readonly hasHalted: boolean;
}

const emptyTally = (): Tally => ({ ran: 0, retries: 0, dropped: 0, failed: 0, skipped: 0, open: 0 });

function countedAs(task: LoggedTask, played: number): keyof Tally | undefined {
  const result = resultAt(task, played);
  if (!result) return 'open';
  if (result.outcome === 'accepted') return task.isFinally ? undefined : 'ran';
  if (result.outcome === 'skipped') return 'skipped';
  if (result.isReported) return 'failed';
  return result.isDropped ? 'dropped' : 'retries';
}

export function standingOf(log: RunLog, played = log.completed.length): Standing {
  const total = emptyTally();
  const byNode = new Map<string, Tally>();
  const open: LoggedTask[] = [];
  for (const task of log.tasks) {
    if (task.submittedAt > played) break;
    const count = countedAs(task, played);
    if (!count) continue;
    const own = byNode.get(task.node) ?? emptyTally();
    byNode.set(task.node, own);
    own[count]++;
    total[count]++;
    if (count === 'open') open.push(task);
  }
  const isOver = open.length === 0 && played === log.completed.length && log.announced === 0 && !log.isCutOff;
  // A routed design may recover from a dropped task, and may halt without one.
  const hasFailed = log.routed?.hasHalted ?? total.dropped > 0;
  const status = !isOver ? 'unfinished' : hasFailed ? 'failed' : 'finished';
  return { total, byNode, open, status, hasHalted: status === 'failed' && !!log.routed };
}

export const inFigures = (count: number): string => count.toLocaleString('en');
const tasks = (count: number): string => `${inFigures(count)} task${count === 1 ? '' : 's'}`;

/** As in `ran ×3, 2 retries, 1 dropped`. `openWord` is what a task that has not completed is called. */
export function describeTally(
  { ran, retries, dropped, failed, skipped, open }: Tally,
  openWord = 'unfinished',
): string {
  return [
    ran > 0 && (ran === 1 ? 'ran' : `ran ×${inFigures(ran)}`),
    retries > 0 && `${inFigures(retries)} ${retries === 1 ? 'retry' : 'retries'}`,
    dropped > 0 && `${inFigures(dropped)} dropped`,
    failed > 0 && (failed === 1 ? 'failed' : `failed ×${inFigures(failed)}`),
    skipped > 0 && (skipped === 1 ? 'skipped' : `skipped ×${inFigures(skipped)}`),
    open > 0 && `${inFigures(open)} ${openWord}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export const nodesWith = ({ byNode }: Standing, count: keyof Tally): string[] =>
  [...byNode].filter(([, tally]) => tally[count] > 0).map(([name]) => name);

/** How the log ends, in a sentence or two. */
export function summaryOf(standing: Standing): string {
  const { total, byNode, status } = standing;
  const dropped = `${tasks(total.dropped)} dropped, at ${listed(nodesWith(standing, 'dropped'))}`;
  if (standing.hasHalted) return 'The run halted. In its folder, "node route.mjs status" says why.';
  if (status === 'failed') return `The run ended with ${dropped}.`;
  if (status === 'finished') return byNode.size === 0 ? 'The log has no task.' : 'The run finished.';
  const open =
    total.open > 0
      ? `with ${tasks(total.open)} unfinished, at ${listed(nodesWith(standing, 'open'))}`
      : 'before the run does';
  return `The log ends ${open}.${total.dropped > 0 ? ` It has ${dropped}.` : ''}`;
}
