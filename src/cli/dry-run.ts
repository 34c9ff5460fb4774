import { existsSync } from 'node:fs';
import { isRefusal } from '@core/model/command';
import { tellingVerdicts, type Attempt } from '@core/dry-run/attempt';
import { describeEdge, neverRan, uncoveredEdges } from '@core/dry-run/coverage';
import { obstaclesToRun } from '@core/dry-run/obstacles';
import { replay, type Replay } from '@core/dry-run/replay';
import { parseScenarios, type ScenarioFile } from '@core/dry-run/scenario';
import { sideFileName } from '@core/model/side-files';
import { runnable } from '@core/document/runners';
import { counted } from '@core/base/text/wording';
import type { Topology } from '@core/model/model';
import type { Reading } from '@core/model/reading';
import { printFindings } from './findings';
import { isFolder, openFolder } from './folders';
import { load, readNamedFile } from './load';
import { asJson, asLines, EXIT, Failure, reportingFailure, type ExitCode, type Terminal } from './terminal';
import { withinSeconds } from './time-limit';

export interface DryRunOptions {
  readonly scenario?: string;
  readonly json?: boolean;
  readonly maxAttempts?: number;
}

const SECONDS_PER_SCENARIO = 30;

function inTime(work: () => Replay): Replay {
  const summary = `The run was stopped after ${SECONDS_PER_SCENARIO} seconds. A pattern may take for ever on one of its values.`;
  const stopped: Replay = { attempts: [], visits: [], warnings: [], status: 'limit', summary, mismatch: summary };
  return withinSeconds(SECONDS_PER_SCENARIO, work) ?? stopped;
}

async function loadScenarios(file: string): Promise<ScenarioFile> {
  const scenarios = parseScenarios(await readNamedFile(file));
  if (isRefusal(scenarios)) throw new Failure(`${file} is not a scenario file. ${scenarios.refusal}`);
  if (scenarios.scenarios.length === 0) throw new Failure(`${file} holds no scenario.`);
  return scenarios;
}

function attemptLines(attempt: Attempt, index: number): string[] {
  const { node, outcome, spawned, message, hooks, notes } = attempt;
  const targets = spawned.length > 0 ? ` -> ${spawned.map(({ kind }) => kind).join(', ')}` : '';
  const details = [
    ...(message ? [message] : []),
    ...tellingVerdicts(attempt).map(({ to, taken, reason }) => `${taken ? 'to' : 'not to'} ${to}: ${reason}`),
    ...hooks.map((hook) => `The ${hook.hook} hook of ${hook.node} would run.`),
    ...notes,
  ];
  const heading = `${String(index + 1).padStart(3)}. ${node}${attempt.try > 1 ? ` (try ${attempt.try})` : ''}: ${outcome}${targets}`;
  return [heading, ...details.map((line) => `       ${line}`)];
}

function runLines(topology: Topology, { attempts, summary, mismatch }: Replay): string[] {
  const idle = neverRan(topology, attempts);
  return [
    ...attempts.flatMap(attemptLines),
    summary,
    ...(idle.length > 0 ? [`Never ran: ${idle.join(', ')}`] : []),
    ...(mismatch && mismatch !== summary ? [`The expectation is not met. ${mismatch}`] : []),
  ];
}

function runRecord(topology: Topology, { attempts, visits, status, summary, warnings, mismatch }: Replay): object {
  const records = attempts.map(({ value: _value, response: _response, edges, ...rest }) => ({
    ...rest,
    edges: edges.map(({ to, taken, reason }) => ({ to, taken, reason })),
  }));
  return {
    attempts: records,
    visits,
    neverRan: neverRan(topology, attempts),
    status,
    summary,
    warnings,
    passed: !mismatch,
    mismatch: mismatch ?? null,
  };
}

/** The replays of one scenario file. */
interface Suite {
  readonly topology: Topology;
  readonly runs: readonly (Replay & { readonly name: string })[];
  /** Whether the file holds one scenario, and not a list. */
  readonly single: boolean;
}

/** Undefined, with the reasons printed, for a document that cannot be run. */
async function runSuite(
  file: string,
  reading: Reading,
  options: DryRunOptions,
  terminal: Terminal,
): Promise<Suite | undefined> {
  const { scenarios, single } = await loadScenarios(options.scenario ?? sideFileName('scenarios', file));
  const obstacles = obstaclesToRun(reading);
  terminal.err(printFindings(file, reading, obstacles));
  if (obstacles.length > 0) return undefined;
  const topology = runnable(reading);
  const runs = scenarios.map((scenario, index) => ({
    name: scenario.name ?? `scenario ${index + 1}`,
    ...inTime(() => replay(topology, scenario, options.maxAttempts)),
  }));
  return { topology, runs, single };
}

const warningsOf = ({ runs, single }: Suite): string[] =>
  runs.flatMap(({ name, warnings }) => warnings.map((warning) => (single ? warning : `${name}: ${warning}`)));

const uncoveredIn = ({ topology, runs }: Suite): string[] => uncoveredEdges(topology, runs).map(describeEdge);

const suiteRecord = (suite: Suite): object => ({
  scenarios: suite.runs.map((one) => ({ name: one.name, ...runRecord(suite.topology, one) })),
  uncovered: uncoveredIn(suite),
});

const suiteLines = (suite: Suite): string[] => [
  ...suite.runs.map(({ name, mismatch }) => (mismatch ? `FAIL ${name}: ${mismatch}` : `pass ${name}`)),
  ...uncoveredIn(suite).map((edge) => `No scenario takes ${edge}`),
];

const hasPassed = ({ mismatch }: Pick<Replay, 'mismatch'>): boolean => !mismatch;
const score = (runs: readonly Pick<Replay, 'mismatch'>[]): string =>
  `${runs.filter(hasPassed).length} of ${counted(runs.length, 'scenario')} passed`;

async function dryRunFile(file: string, options: DryRunOptions, terminal: Terminal): Promise<ExitCode> {
  const suite = await runSuite(file, await load(file, terminal), options, terminal);
  if (!suite) return EXIT.found;
  const { topology, runs, single } = suite;
  terminal.err(asLines(warningsOf(suite).map((warning) => `warning: ${warning}`)));
  const [first] = runs;
  if (single && first)
    terminal.out(options.json ? asJson(runRecord(topology, first)) : asLines(runLines(topology, first)));
  else terminal.out(options.json ? asJson(suiteRecord(suite)) : asLines([...suiteLines(suite), `${score(runs)}.`]));
  return runs.every(hasPassed) ? EXIT.fine : EXIT.found;
}

async function dryRunFolder(path: string, options: DryRunOptions, terminal: Terminal): Promise<ExitCode> {
  if (options.scenario !== undefined)
    throw new Failure('--scenario is for one file. In a folder, each document has its own FILE.scenarios.json.');
  const folder = await openFolder(path, terminal);
  const wholes = folder.wholes();
  const tested = wholes.filter(({ file }) => existsSync(sideFileName('scenarios', file)));
  if (tested.length === 0) throw new Failure(`No document in ${path} has a FILE.scenarios.json beside it.`);
  const records: object[] = [];
  const verdicts: Pick<Replay, 'mismatch'>[] = [];
  let [allRead, notRun] = [folder.allRead, 0];
  for (const whole of tested) {
    const { file } = whole;
    const running = runSuite(file, await whole.load(), options, terminal);
    const outcome = await reportingFailure(
      terminal,
      running.then((suite) => ({ suite })),
    );
    const suite = outcome?.suite;
    if (!outcome) allRead = false;
    if (!suite) notRun++;
    for (const { mismatch } of suite?.runs ?? []) verdicts.push({ mismatch });
    if (suite) terminal.err(asLines(warningsOf(suite).map((warning) => `warning: ${file}: ${warning}`)));
    if (options.json)
      records.push({ file, ran: !!suite, scenarios: [], uncovered: [], ...(suite && suiteRecord(suite)) });
    else
      terminal.out(
        asLines([file, ...(suite ? suiteLines(suite) : ['FAIL It cannot be run.']).map((line) => `  ${line}`)]),
      );
  }
  const untested = wholes.length - tested.length;
  const summary = [
    `${score(verdicts)} in ${counted(tested.length - notRun, 'file')}`,
    ...(notRun > 0 ? [`${counted(notRun, 'file')} cannot be run`] : []),
    ...(untested > 0 ? [`${counted(untested, 'file')} ${untested === 1 ? 'has' : 'have'} none`] : []),
  ];
  terminal.out(options.json ? asJson(records) : `${summary.join('; ')}.\n`);
  if (!allRead) return EXIT.misuse;
  return notRun === 0 && verdicts.every(hasPassed) ? EXIT.fine : EXIT.found;
}

export const dryRun = (path: string, options: DryRunOptions, terminal: Terminal): Promise<ExitCode> =>
  (isFolder(path) ? dryRunFolder : dryRunFile)(path, options, terminal);
