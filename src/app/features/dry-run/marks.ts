import { createStore, type StoreApi } from 'zustand';
import { shallow } from 'zustand/shallow';
import { wentWrong } from '@core/dry-run/attempt';
import type { Walkthrough } from '@core/dry-run/walkthrough';
import { edgeAt, groupBy, nodeNamed } from '@core/model/lookup';
import type { ElementKey, Topology } from '@core/model/model';
import { panesOf } from '../../workspace/panes';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';
import { realRunMarks } from './real-run/marks';
import { realRunOf } from './real-run/state';
import { sessionOf } from './session';

/** How a run shows on a card or a line. */
export interface Mark {
  readonly state: 'due' | 'ran' | 'failed' | 'idle' | 'taken' | 'passed-by';
  readonly text: string;
  readonly ring?: string;
}

/** Seen from afar, a large diagram shows only where the run is, and where it went wrong. */
const RINGS: Partial<Record<Mark['state'], string>> = { due: 'info', failed: 'error' };

function nodeMarks({ attempts, turn, neverRan }: Walkthrough): Map<string, Mark> {
  const marks = new Map<string, Mark>();
  for (const [name, own] of groupBy(attempts, ({ node }) => node)) {
    const last = own.at(-1);
    const visits = own.filter((attempt) => attempt.try === 1).length;
    if (last && wentWrong(last)) marks.set(name, { state: 'failed', text: last.outcome });
    else if (last?.outcome === 'skipped') marks.set(name, { state: 'idle', text: 'skipped' });
    else marks.set(name, { state: 'ran', text: visits > 1 ? `ran ×${visits}` : 'ran' });
  }
  for (const name of neverRan) if (!marks.has(name)) marks.set(name, { state: 'idle', text: 'never ran' });
  if (turn)
    marks.set(turn.node.name, { state: 'due', text: turn.try > 1 ? `try ${turn.try} of ${turn.tries}` : 'its turn' });
  return marks;
}

function dryRunMarks(topology: Topology, view: Walkthrough): Map<ElementKey, Mark> {
  const marks = new Map([...nodeMarks(view)].map(([name, mark]) => [nodeNamed(topology, name)?.key ?? name, mark]));
  for (const { key, taken, reason } of view.attempts.flatMap(({ edges }) => edges)) {
    const count = view.edgeCounts.get(key) ?? 0;
    const max = topology.language.can.boundLoops ? edgeAt(topology, key)?.max : undefined;
    const times = max === undefined ? `×${count}` : `${count} of ${max}`;
    if (count === 0) marks.set(key, { state: 'passed-by', text: reason });
    else if (taken) marks.set(key, { state: 'taken', text: count > 1 || max !== undefined ? times : '' });
    else marks.set(key, { state: 'taken', text: `${times}, then ${reason}` });
  }
  return marks;
}

/** The lines to and from a gate follow the mark of its card. */
function withGateLines({ diagram }: DocumentState, marks: Map<ElementKey, Mark>): Map<ElementKey, Mark> {
  for (const { key, anchor } of diagram.lines) {
    const gate = anchor && marks.get(anchor.gate)?.state;
    if (gate === 'ran' || (anchor?.side === 'after' && gate && gate !== 'idle'))
      marks.set(key, { state: 'taken', text: '' });
  }
  return marks;
}

/** A part: the marks of the dry run or of the real run, whichever has its panel in sight. */
export function createMarks(doc: OpenDocument): StoreApi<ReadonlyMap<ElementKey, Mark>> {
  const store = createStore<ReadonlyMap<ElementKey, Mark>>(() => new Map());
  const [session, realRun, panes] = [sessionOf(doc), realRunOf(doc), panesOf(doc)];
  let shown: readonly unknown[] = [];
  function update(): void {
    const state = doc.state();
    const inSight = session.state.isOpen ? session.state.view : realRun.getState();
    const run = panes.getState().isSideOpen ? inSight : undefined;
    const basis = run ? [run, state.topology, state.diagram] : [];
    if (shallow(basis, shown)) return;
    shown = basis;
    const marks = run && ('log' in run ? realRunMarks(state.topology, run) : dryRunMarks(state.topology, run));
    const drawn = [...(marks ? withGateLines(state, marks) : [])];
    store.setState(new Map(drawn.map(([key, mark]) => [key, { ...mark, ring: RINGS[mark.state] }])), true);
  }
  for (const source of [session.store, realRun, panes, doc.store]) source.subscribe(update);
  update();
  return store;
}
