import { deepEqual } from 'fast-equals';
import { createStore, useStore } from 'zustand';
import type { Task } from '@core/dry-run/attempt';
import { followRenames, scenarioFollowing } from '@core/dry-run/renames';
import type { Route } from '@core/dry-run/route';
import { responsesIn, type Scenario } from '@core/dry-run/scenario';
import type { Walkthrough } from '@core/dry-run/walkthrough';
import type { Json } from '@core/model/json';
import { nodeNamed } from '@core/model/lookup';
import type { Topology } from '@core/model/model';
import { hasSyntaxError, type Source } from '@core/model/reading';
import { messageOf } from '../../ui/notices';
import { showPane } from '../../workspace/panes';
import { useDocument } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { engineFor } from './engine';

/** A run is not kept as state: it is worked out from these, so it follows each edit. */
interface Position {
  readonly scenario: Scenario;
  /** How many attempts of the scenario are played. */
  readonly steps: number;
  /** True if it differs from the position before only by a rename. */
  readonly isRenamed?: boolean;
}

export interface SessionState {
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

export const PLAY_PAUSE = 600;
const START: Position = { scenario: { responses: {} }, steps: 0 };

/** The dry run of one document. */
export class Session {
  readonly store = createStore<SessionState>(() => ({
    isOpen: false,
    position: START,
    isPlaying: false,
    owedSteps: 0,
  }));
  private isWalking = false;
  private playTimer: number | undefined;
  /** The version of the design whose names the position has. */
  private named: Topology;

  constructor(private readonly doc: OpenDocument) {
    this.named = doc.state().topology;
    this.store.subscribe((now, before) => {
      void this.walkLatest();
      if (now.isPlaying === before.isPlaying && now.view === before.view) return;
      clearTimeout(this.playTimer);
      if (now.isPlaying)
        this.playTimer = window.setTimeout(() => this.step(undefined, true), before.isPlaying ? PLAY_PAUSE : 0);
    });
    doc.store.subscribe((now, before) => {
      if (now.reading === before.reading) return;
      if (!hasSyntaxError(now.reading)) this.takeNamesOf(now.topology);
      void this.walkLatest();
    });
    doc.events.closing.listen(() => this.setOpen(false));
  }

  get state(): SessionState {
    return this.store.getState();
  }

  setOpen(isOpen: boolean): void {
    if (isOpen) showPane(this.doc, 'side');
    this.store.setState({ isOpen, isPlaying: false });
  }

  goTo(steps: number): void {
    this.moveTo({ scenario: this.state.position.scenario, steps: Math.max(0, steps) });
  }

  goBack(): void {
    const { position, view } = this.state;
    this.goTo(Math.min(position.steps, view?.attempts.length ?? 0) - 1);
  }

  openScenario(scenario: Scenario): void {
    this.moveTo({ scenario, steps: Infinity });
  }

  setAnswer(answer: Json): void {
    this.store.setState({ answer, isPlaying: false });
  }

  setPlaying(isPlaying: boolean): void {
    this.store.setState({ isPlaying });
  }

  setStart(start: readonly Task[]): void {
    this.moveTo({ scenario: { ...this.state.position.scenario, start }, steps: 0 });
  }

  /** Forgets the answers and, when pressed at the start, the start value too. */
  reset(): void {
    const { position, view } = this.state;
    const start = view?.attempts.length ? position.scenario.start : undefined;
    this.moveTo({ scenario: { start, responses: {} }, steps: 0 });
  }

  /** Gives the node that is due a response, by default the one in the form. Later ones are kept if it is the recorded one. */
  step(response?: Json, isPlaying = false): void {
    const { view, basis, position, answer } = this.state;
    if (!view?.question || basis?.position !== position) return;
    const { node, suggestion, isRecorded } = view.question;
    const given = [response, answer].find((candidate) => candidate !== undefined);
    const chosen = given === undefined ? suggestion : given;
    const moves = [...view.attempts, { node: node.name, response: chosen, outcome: 'accepted' as const }];
    const scenario =
      isRecorded && deepEqual(chosen, suggestion)
        ? position.scenario
        : { ...position.scenario, responses: responsesIn(moves) };
    this.moveTo({ scenario, steps: moves.length }, isPlaying);
  }

  /** Steps `times` times with what the form holds, however far behind the engine is. */
  stepOn(times = 1): void {
    const { basis, position, view, owedSteps } = this.state;
    if (basis?.position !== position) return this.store.setState({ owedSteps: owedSteps + times });
    this.step();
    this.store.setState({ owedSteps: view?.question ? times - 1 : 0 });
  }

  startAt(name: string): Promise<void> {
    return this.tellingOfFailure(async () =>
      this.setStart(await engineFor(this.doc)((engine) => engine.startAt(this.source, name))),
    );
  }

  takeMeTo(name: string): Promise<void> {
    this.setOpen(true);
    return this.tellingOfFailure(async () => {
      const { start } = this.state.position.scenario;
      const route = await engineFor(this.doc)<Route>((engine) => engine.route(this.source, start, name), 30_000);
      if ('reason' in route) this.store.setState({ isPlaying: false, problem: route.reason });
      else this.moveTo({ scenario: { ...route.scenario, start }, steps: route.attempts });
    });
  }

  private get source(): Source {
    return this.doc.state().reading.source;
  }

  private moveTo(position: Position, isPlaying = false): void {
    this.store.setState({ position, isPlaying, owedSteps: 0, problem: undefined });
  }

  /** Makes what was renamed in the design, or renamed back, in the run's start, its responses and the form. */
  private takeNamesOf(topology: Topology): void {
    const { position, view, answer } = this.state;
    const follow = view && followRenames(this.named, topology);
    this.named = topology;
    if (!follow) return;
    const giver = view.question?.speaksFor.name;
    this.store.setState({
      position: { ...position, scenario: scenarioFollowing(position.scenario, follow), isRenamed: true },
      answer: answer === undefined || giver === undefined ? answer : follow.response(giver, answer),
    });
  }

  private async tellingOfFailure(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.store.setState({
        isPlaying: false,
        problem: `The dry run did not finish; a pattern may take for ever. ${messageOf(error)}`,
      });
    }
  }

  private show(view: Walkthrough, basis: NonNullable<SessionState['basis']>): void {
    const before = this.state;
    const hasMoved =
      before.view?.attempts.length !== view.attempts.length || before.view.turn?.node.name !== view.turn?.node.name;
    const { position } = basis;
    const isSameQuestion =
      position.isRenamed && position !== before.basis?.position
        ? before.view?.attempts.length === view.attempts.length
        : !hasMoved && before.basis?.position.scenario.responses === position.scenario.responses;
    this.store.setState({
      view,
      basis,
      answer: isSameQuestion ? before.answer : undefined,
      isPlaying: before.isPlaying && view.turn !== undefined,
    });
    const due = view.turn && nodeNamed(this.doc.state().topology, view.turn.node.name);
    if (due && hasMoved) this.doc.events.revealOnCanvas.emit(due.key);
    if (before.owedSteps > 0) this.stepOn(before.owedSteps);
  }

  /** Only the newest position is shown: an answer for an older one is dropped. */
  private async walkLatest(): Promise<void> {
    const { isOpen, position, basis } = this.state;
    const { source, unreadable } = this.doc.state().reading;
    if (this.isWalking || !isOpen || unreadable || (basis?.position === position && basis.source === source)) return;
    this.isWalking = true;
    await this.tellingOfFailure(async () => {
      try {
        const view = await engineFor(this.doc)((engine) => engine.walk(source, position.scenario, position.steps));
        if (this.state.position === position) this.show(view, { position, source });
      } catch (error) {
        this.store.setState({ view: undefined, owedSteps: 0, basis: { position, source } });
        throw error;
      }
    });
    this.isWalking = false;
    void this.walkLatest();
  }
}

const createSession = (doc: OpenDocument): Session => new Session(doc);

export const sessionOf = (doc: OpenDocument): Session => doc.part(createSession);
export const useDryRun = (): Session => sessionOf(useDocument());
export const useSession = <Value>(select: (state: SessionState) => Value): Value => useStore(useDryRun().store, select);
