import { expose } from 'comlink';
import { describeEdge, uncoveredEdges } from '@core/dry-run/coverage';
import { scenarioFrom, type Converted, type Recording } from '@core/dry-run/real-run/to-scenario';
import { replay, type Replay } from '@core/dry-run/replay';
import { findRoute, type Route } from '@core/dry-run/route';
import type { Scenario } from '@core/dry-run/scenario';
import { sampleStart, steerTo, walkThrough, type Steered, type Walkthrough, type Way } from '@core/dry-run/walkthrough';
import { read } from '@core/document/read';
import { runnable } from '@core/document/runners';
import type { Source } from '@core/model/reading';
import { isSameSource } from '@core/document/source-patch';
import type { Task } from '@core/dry-run/attempt';
import type { Json } from '@core/model/json';
import type { Use } from '@core/model/schema/usage';
import type { Runnable } from '@core/dry-run/runner';

export interface Results {
  /** For each scenario, why it fails; null if it passes. */
  readonly mismatches: readonly (string | null)[];
  readonly uncovered: readonly Use[];
  readonly edgeCount: number;
}

/** Every call brings its own copy of the source, which is read again only if it has changed. */
function createReader(): (source: Source) => Runnable {
  let last: { source: Source; topology: Runnable } | undefined;
  return (source) => {
    if (!last || !isSameSource(last.source, source)) last = { source, topology: runnable(read(source)) };
    return last.topology;
  };
}

const topologyOf = createReader();

const api = {
  walk: (source: Source, scenario: Scenario, steps: number): Walkthrough =>
    walkThrough(topologyOf(source), scenario, steps),
  steer: (source: Source, way: Way, given: Json): Steered => steerTo(topologyOf(source), way, given),
  startAt: (source: Source, name: string): Task[] => sampleStart(topologyOf(source), [name]),
  route(source: Source, start: readonly Task[] | undefined, goal: string): Route {
    const topology = topologyOf(source);
    return findRoute(topology, start ?? sampleStart(topology), goal);
  },
  scenarioFrom: (source: Source, recording: Recording): Converted => scenarioFrom(topologyOf(source), recording),
  replay: (source: Source, scenario: Scenario): Replay => replay(topologyOf(source), scenario),
  replayAll(source: Source, scenarios: readonly Scenario[]): Results {
    const topology = topologyOf(source);
    const runs = scenarios.map((scenario) => replay(topology, scenario));
    const uncovered = uncoveredEdges(topology, runs).map((edge) => ({ key: edge.key, label: describeEdge(edge) }));
    return { mismatches: runs.map(({ mismatch }) => mismatch ?? null), uncovered, edgeCount: topology.edges.length };
  },
};

export type DryRunApi = typeof api;

expose(api);
