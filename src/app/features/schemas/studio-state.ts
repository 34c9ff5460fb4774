import { createStore, type StoreApi } from 'zustand';
import { isRefusal, type Command } from '@core/model/command';
import { breakage } from '@core/model/schema/breakage';
import type { SchemaTarget } from '@core/model/schema/targets';
import type { Use } from '@core/model/schema/usage';
import { nodeAt, schemaAt } from '@core/model/lookup';
import type { ElementKey, Topology } from '@core/model/model';
import { dispatch } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';

export type View = 'form' | 'json' | 'dsl';

export const VIEW_NAMES: Record<View, string> = { form: 'Form', json: 'JSON Schema', dsl: 'DSL' };

export interface Confirmation {
  readonly title: string;
  readonly verb: string;
  readonly breaks: readonly Use[];
  /** A sentence on what would be thrown away. */
  readonly loss?: string;
  readonly command: Command;
}

interface StudioState {
  /** The schema that is open in the large editor. */
  readonly target?: SchemaTarget;
  readonly view: View;
  readonly confirmation?: Confirmation;
}

/** The studio follows its schema through a rename, and closes when the schema is gone. */
export function createStudio(doc: OpenDocument): StoreApi<StudioState> {
  const store = createStore<StudioState>(() => ({ view: 'form' }));
  doc.store.subscribe(({ topology }, before) => {
    const { target } = store.getState();
    if (!target || topology === before.topology) return;
    const key = keyAfter(before.topology, topology, target.key);
    if (!nodeAt(topology, key) && !schemaAt(topology, key)) store.setState({ target: undefined });
    else if (key !== target.key) store.setState({ target: { ...target, key } });
  });
  return store;
}

export const openStudio = (doc: OpenDocument, { key, slot }: SchemaTarget, view: View = 'form'): void =>
  doc.part(createStudio).setState({ target: { key, slot }, view });

export const closeStudio = (doc: OpenDocument): void => doc.part(createStudio).setState({ target: undefined });

export function whatBreaks(doc: OpenDocument, command: Command): Use[] {
  const { topology } = doc.state();
  const change = command(topology);
  return isRefusal(change) ? [] : breakage(topology, change.topology);
}

/** Runs the command, but if it would break something or there is a `loss`, says so and asks first. */
export function dispatchWithCare(
  doc: OpenDocument,
  command: Command,
  title: string,
  verb: string,
  loss?: string,
): void {
  const breaks = whatBreaks(doc, command);
  if (breaks.length > 0 || loss)
    doc.part(createStudio).setState({ confirmation: { title, verb, breaks, loss, command } });
  else dispatch(doc, command);
}

/** The key of an element after a change: if it is gone and a new one stands in its place, it was renamed. */
export function keyAfter(before: Topology, after: Topology, key: ElementKey): ElementKey {
  for (const list of ['schemas', 'nodes'] as const) {
    const has = (topology: Topology, wanted: ElementKey): boolean =>
      topology[list].some((element) => element.key === wanted);
    const heir = after[list][before[list].findIndex((element) => element.key === key)];
    if (heir && !has(after, key) && !has(before, heir.key)) return heir.key;
  }
  return key;
}
