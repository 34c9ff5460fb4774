import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { listed } from '@core/base/text/wording';
import { LOG_TOO_LARGE, LOG_WITHOUT_CONFIG, LogFollower, MOST_LOG_BYTES } from '@core/document/run-log';
import { obstaclesToRun } from '@core/dry-run/obstacles';
import type { LoggedTask, RunLog } from '@core/dry-run/real-run/log';
import { handOffsIn, whyNotMatching } from '@core/dry-run/real-run/overlay';
import { describeTally, standingOf, summaryOf, type Standing } from '@core/dry-run/real-run/tally';
import { explained } from './disk';
import { load } from './load';
import { asJson, asLines, EXIT, Failure, type ExitCode, type Terminal } from './terminal';

export interface ReplayOptions {
  readonly design?: string;
  readonly json?: boolean;
}

async function readLog(file: string): Promise<RunLog> {
  if ((await stat(file)).size > MOST_LOG_BYTES) throw new Failure(LOG_TOO_LARGE);
  // Without a `start`, a pipe can be read too.
  const log = await new LogFollower(() => createReadStream(file)).read();
  if (!log) throw new Failure(LOG_WITHOUT_CONFIG);
  return log;
}

/** Where the run and the design differ. `mismatch` is set if the log is not of this design. */
async function compare(
  file: string,
  log: RunLog,
  terminal: Terminal,
): Promise<{ mismatch?: string; undrawn: readonly string[] }> {
  const reading = await load(file, terminal);
  const [obstacle] = obstaclesToRun(reading).filter(({ rule }) => rule !== 'missing-link');
  if (obstacle) throw new Failure(`Cannot compare the log with ${file}. ${obstacle.message}`);
  const mismatch = whyNotMatching(reading.topology, log);
  return { mismatch, undrawn: mismatch ? [] : handOffsIn(reading.topology, log, log.completed.length).undrawn };
}

function attemptLine({ node, try: tryNumber, result, spawned }: LoggedTask, index: number): string {
  const targets = spawned.length > 0 ? ` -> ${listed(spawned.map((task) => task.node))}` : '';
  const retried = tryNumber > 1 ? ` (try ${tryNumber})` : '';
  return `${String(index + 1).padStart(3)}. ${node}${retried}: ${result?.outcome}${result?.isDropped ? ', dropped' : ''}${targets}`;
}

const attemptRecord = ({ id, node, try: tryNumber, result }: LoggedTask): object => ({
  node,
  outcome: result?.outcome,
  task: id,
  try: tryNumber,
  dropped: result?.isDropped,
});

const tallyLines = ({ byNode }: Standing): string[] =>
  [...byNode].map(([name, tally]) => `${name}: ${describeTally(tally)}`);

export async function replayLog(file: string, options: ReplayOptions, terminal: Terminal): Promise<ExitCode> {
  const log = await explained(`Cannot read ${file}`, readLog(file));
  const { mismatch, undrawn = [] } = options.design === undefined ? {} : await compare(options.design, log, terminal);
  const standing = standingOf(log);
  const attempts = log.completed.filter(({ isFinally }) => !isFinally);
  const neverRan = log.steps.map(({ name }) => name).filter((name) => !standing.byNode.has(name));
  const summary = summaryOf(standing);
  const warnings = [
    ...(log.isCutOff ? ['The last line is cut off, and is left out.'] : []),
    ...(mismatch ? [`The log is not of ${options.design}, so its own config is used. ${mismatch}`] : []),
    ...undrawn.map((edge) => `The run took ${edge}, which is no edge of ${options.design}.`),
  ];
  terminal.err(asLines(warnings.map((warning) => `warning: ${warning}`)));
  terminal.out(
    options.json
      ? asJson({
          attempts: attempts.map(attemptRecord),
          unfinished: standing.open.map(({ id, node, isFinally }) => ({ node, task: id, finally: isFinally })),
          nodes: [...standing.byNode].map(([node, { open, ...tally }]) => ({ node, ...tally, unfinished: open })),
          neverRan,
          status: standing.status,
          summary,
          warnings,
        })
      : asLines([
          ...attempts.map(attemptLine),
          '',
          ...tallyLines(standing),
          ...(neverRan.length > 0 ? [`Never ran: ${neverRan.join(', ')}`] : []),
          summary,
        ]),
  );
  return mismatch ? EXIT.found : EXIT.fine;
}
