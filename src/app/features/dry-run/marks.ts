import { createStore, type StoreApi } from 'zustand';
import type { Attempt } from '@core/dry-run/attempt';
import type { Walkthrough } from '@core/dry-run/walkthrough';
import { edgeAt, groupBy, nodeNamed } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { panesOf } from '../../workspace/panes';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';
import { sessionOf } from './session';

/** How the dry run shows on a card or a line. */
export interface Mark {
  readonly state: 'due' | 'ran' | 'failed' | 'idle' | 'taken' | 'passed-by';
  readonly text: string;
}

export const wentWrong = ({ outcome }: Attempt): boolean => outcome !== 'accepted' && outcome !== 'skipped';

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

function marksOf({ topology, diagram }: DocumentState, view: Walkthrough): Map<ElementKey, Mark> {
  const marks = new Map([...nodeMarks(view)].map(([name, mark]) => [nodeNamed(topology, name)?.key ?? name, mark]));
  for (const { key, taken, reason } of view.attempts.flatMap(({ edges }) => edges)) {
    const count = view.edgeCounts.get(key) ?? 0;
    const max = topology.language.can.boundLoops ? edgeAt(topology, key)?.max : undefined;
    const times = max === undefined ? `×${count}` : `${count} of ${max}`;
    if (count === 0) marks.set(key, { state: 'passed-by', text: reason });
    else if (taken) marks.set(key, { state: 'taken', text: count > 1 || max !== undefined ? times : '' });
    else marks.set(key, { state: 'taken', text: `${times}, then ${reason}` });
  }
  for (const { key, anchor } of diagram.lines) {
    const gate = anchor && marks.get(anchor.gate)?.state;
    if (gate === 'ran' || (anchor?.side === 'after' && gate && gate !== 'idle'))
      marks.set(key, { state: 'taken', text: '' });
  }
  return marks;
}

/** A part: the marks of the document's dry run, and none while its panel is out of sight. */
export function createMarks(doc: OpenDocument): StoreApi<ReadonlyMap<ElementKey, Mark>> {
  const store = createStore<ReadonlyMap<ElementKey, Mark>>(() => new Map());
  const session = sessionOf(doc);
  let shown: Walkthrough | undefined;
  function update(): void {
    const { isOpen, view } = session.state;
    const wanted = isOpen && panesOf(doc).getState().isSideOpen ? view : undefined;
    if (wanted !== shown) store.setState(wanted ? marksOf(doc.state(), wanted) : new Map(), true);
    shown = wanted;
  }
  session.store.subscribe(update);
  panesOf(doc).subscribe(update);
  return store;
}
