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
import { printFindings } from './findings';
import { load, readNamedFile } from './load';
import { asJson, asLines, EXIT, Failure, type ExitCode, type Terminal } from './terminal';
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

export async function dryRun(file: string, options: DryRunOptions, terminal: Terminal): Promise<ExitCode> {
  const reading = await load(file, terminal);
  const { scenarios, single } = await loadScenarios(options.scenario ?? sideFileName('scenarios', file));
  const obstacles = obstaclesToRun(reading);
  if (obstacles.length > 0) {
    terminal.err(printFindings(file, reading, obstacles));
    return EXIT.found;
  }
  const topology = runnable(reading);
  const runs = scenarios.map((scenario, index) => ({
    name: scenario.name ?? `scenario ${index + 1}`,
    ...inTime(() => replay(topology, scenario, options.maxAttempts)),
  }));
  terminal.err(
    asLines(
      runs.flatMap(({ name, warnings }) =>
        warnings.map((warning) => `warning: ${single ? '' : `${name}: `}${warning}`),
      ),
    ),
  );
  const failed = runs.filter(({ mismatch }) => mismatch).length;
  const [first] = runs;
  const uncovered = uncoveredEdges(topology, runs).map(describeEdge);
  if (single && first) {
    terminal.out(options.json ? asJson(runRecord(topology, first)) : asLines(runLines(topology, first)));
  } else if (options.json) {
    terminal.out(
      asJson({ scenarios: runs.map((one) => ({ name: one.name, ...runRecord(topology, one) })), uncovered }),
    );
  } else {
    terminal.out(
      asLines([
        ...runs.map(({ name, mismatch }) => (mismatch ? `FAIL ${name}: ${mismatch}` : `pass ${name}`)),
        ...uncovered.map((edge) => `No scenario takes ${edge}`),
        `${runs.length - failed} of ${counted(runs.length, 'scenario')} passed.`,
      ]),
    );
  }
  return failed > 0 ? EXIT.found : EXIT.fine;
}
