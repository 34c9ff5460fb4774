import { deepEqual } from 'fast-equals';
import { create } from 'zustand';
import type { Task } from '@core/dry-run/attempt';
import type { Route } from '@core/dry-run/route';
import { responsesIn, type Scenario } from '@core/dry-run/scenario';
import type { Walkthrough } from '@core/dry-run/walkthrough';
import type { Source } from '@core/model/reading';
import type { Json } from '@core/model/json';
import { nodeNamed } from '@core/model/lookup';
import { revealOnCanvas, designer, useDesigner } from '../../workspace/legacy';
import { usePreferences } from '../../ui/preferences';
import { messageOf } from '../../ui/notices';
import { workerClient } from '../../workspace/workers/client';
import type { DryRunApi } from './worker';

export const askEngine = workerClient<DryRunApi>(
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);

/** A run is not kept as state: it is worked out from these, so it follows each edit. */
interface Position {
  readonly scenario: Scenario;
  /** How many attempts of the scenario are played. */
  readonly steps: number;
}

export interface Session {
  readonly isOpen: boolean;
  readonly position: Position;
  readonly view?: Walkthrough;
  /** What `view` was worked out from. */
  readonly basis?: { readonly position: Position; readonly source: Source };
  /** What the user has made of the suggested response. */
  readonly answer?: Json;
  readonly isPlaying: boolean;
  /** Presses of Step that came before the engine had caught up. */
  readonly owedSteps: number;
  /** Why there is no route, or why the engine gave no answer. */
  readonly problem?: string;
}

const PLAY_PAUSE = 600;
const START: Position = { scenario: { responses: {} }, steps: 0 };

export const useSession = create<Session>(() => ({ isOpen: false, position: START, isPlaying: false, owedSteps: 0 }));
const session = (): Session => useSession.getState();

export function showDryRun(isOpen: boolean): void {
  if (isOpen) usePreferences.setState({ showInspector: true });
  useSession.setState({ isOpen, isPlaying: false });
}

function moveTo(position: Position, isPlaying = false): void {
  useSession.setState({ position, isPlaying, owedSteps: 0, problem: undefined });
}

export const goTo = (steps: number): void => moveTo({ ...session().position, steps: Math.max(0, steps) });
export const goBack = (): void => goTo(Math.min(session().position.steps, session().view?.attempts.length ?? 0) - 1);
export const openScenario = (scenario: Scenario): void => moveTo({ scenario, steps: Infinity });
export const setAnswer = (answer: Json): void => useSession.setState({ answer, isPlaying: false });
export const setPlaying = (isPlaying: boolean): void => useSession.setState({ isPlaying });
export const setStart = (start: readonly Task[]): void =>
  moveTo({ scenario: { ...session().position.scenario, start }, steps: 0 });

/** Forgets the answers and, when pressed at the start, the start value too. */
export function reset(): void {
  const { position, view } = session();
  moveTo({ scenario: { start: view?.attempts.length ? position.scenario.start : undefined, responses: {} }, steps: 0 });
}

/** Gives the node that is due a response, by default the one in the form. Later ones are kept if it is the recorded one. */
export function step(response?: Json, isPlaying = false): void {
  const { view, basis, position, answer } = session();
  if (!view?.question || basis?.position !== position) return;
  const { node, suggestion, isRecorded } = view.question;
  const given = [response, answer].find((candidate) => candidate !== undefined);
  const chosen = given === undefined ? suggestion : given;
  const moves = [...view.attempts, { node: node.name, response: chosen, outcome: 'accepted' as const }];
  const scenario =
    isRecorded && deepEqual(chosen, suggestion)
      ? position.scenario
      : { ...position.scenario, responses: responsesIn(moves) };
  moveTo({ scenario, steps: moves.length }, isPlaying);
}

/** Steps `times` times with what the form holds, however far behind the engine is. */
export function stepOn(times = 1): void {
  const { basis, position, view, owedSteps } = session();
  if (basis?.position !== position) return useSession.setState({ owedSteps: owedSteps + times });
  step();
  useSession.setState({ owedSteps: view?.question ? times - 1 : 0 });
}

async function withEngine(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    useSession.setState({
      isPlaying: false,
      problem: `The dry run did not finish; a pattern may take for ever. ${messageOf(error)}`,
    });
  }
}

export const startAt = (name: string): Promise<void> =>
  withEngine(async () => setStart(await askEngine((engine) => engine.startAt(designer().reading.source, name))));

export function takeMeTo(name: string): Promise<void> {
  showDryRun(true);
  return withEngine(async () => {
    const route = await askEngine<Route>(
      (engine) => engine.route(designer().reading.source, session().position.scenario.start, name),
      30_000,
    );
    if ('reason' in route) useSession.setState({ isPlaying: false, problem: route.reason });
    else moveTo({ scenario: { ...route.scenario, start: session().position.scenario.start }, steps: route.attempts });
  });
}

function show(view: Walkthrough, basis: NonNullable<Session['basis']>): void {
  const before = session();
  const hasMoved =
    before.view?.attempts.length !== view.attempts.length || before.view.turn?.node.name !== view.turn?.node.name;
  const isSameQuestion = !hasMoved && before.basis?.position.scenario.responses === basis.position.scenario.responses;
  useSession.setState({
    view,
    basis,
    answer: isSameQuestion ? before.answer : undefined,
    isPlaying: before.isPlaying && view.turn !== undefined,
  });
  const due = view.turn && nodeNamed(designer().topology, view.turn.node.name);
  if (due && hasMoved) revealOnCanvas.emit(due.key);
  if (before.owedSteps > 0) stepOn(before.owedSteps);
}

let isWalking = false;

/** Only the newest position is shown: an answer for an older one is dropped. */
async function walkLatest(): Promise<void> {
  const { isOpen, position, basis } = session();
  const { source, unreadable } = designer().reading;
  if (isWalking || !isOpen || unreadable || (basis?.position === position && basis.source === source)) return;
  isWalking = true;
  await withEngine(async () => {
    try {
      const view = await askEngine((engine) => engine.walk(source, position.scenario, position.steps));
      if (session().position === position) show(view, { position, source });
    } catch (error) {
      useSession.setState({ view: undefined, owedSteps: 0, basis: { position, source } });
      throw error;
    }
  });
  isWalking = false;
  void walkLatest();
}

let playTimer: number | undefined;

useSession.subscribe((now, before) => {
  void walkLatest();
  if (now.isPlaying === before.isPlaying && now.view === before.view) return;
  clearTimeout(playTimer);
  if (now.isPlaying) playTimer = window.setTimeout(() => step(undefined, true), before.isPlaying ? PLAY_PAUSE : 0);
});

useDesigner.subscribe((now, before) => {
  if (now.document?.id !== before.document?.id) useSession.setState(useSession.getInitialState(), true);
  else if (now.reading !== before.reading) void walkLatest();
});
