import { create } from 'zustand';
import { isRefusal, type Command } from '@core/model/command';
import { breakage } from '@core/model/schema/breakage';
import type { SchemaTarget } from '@core/model/schema/targets';
import type { Use } from '@core/model/schema/usage';
import { nodeAt, schemaAt } from '@core/model/lookup';
import type { ElementKey, Topology } from '@core/model/model';
import { dispatch, designer, useDesigner } from '../../workspace/legacy';

export type View = 'form' | 'json' | 'dsl';

export interface Confirmation {
  readonly title: string;
  readonly verb: string;
  readonly breaks: readonly Use[];
  readonly command: Command;
}

interface StudioState {
  /** The schema that is open in the large editor. */
  readonly target?: SchemaTarget;
  readonly view: View;
  readonly confirmation?: Confirmation;
}

export const useStudio = create<StudioState>(() => ({ view: 'form' }));

export const openStudio = ({ key, slot }: SchemaTarget, view: View = 'form'): void =>
  useStudio.setState({ target: { key, slot }, view });
export const closeStudio = (): void => useStudio.setState({ target: undefined });

export function whatBreaks(command: Command): Use[] {
  const { topology } = designer();
  const change = command(topology);
  return isRefusal(change) ? [] : breakage(topology, change.topology);
}

/** Runs the command, but if it would break something, says what and asks first. */
export function dispatchWithCare(command: Command, title: string, verb: string): void {
  const breaks = whatBreaks(command);
  if (breaks.length > 0) useStudio.setState({ confirmation: { title, verb, breaks, command } });
  else dispatch(command);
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

useDesigner.subscribe((state, before) => {
  const { target } = useStudio.getState();
  if (!target || state.topology === before.topology) return;
  const key = keyAfter(before.topology, state.topology, target.key);
  const isGone = !nodeAt(state.topology, key) && !schemaAt(state.topology, key);
  if (isGone || state.document?.id !== before.document?.id) closeStudio();
  else if (key !== target.key) useStudio.setState({ target: { ...target, key } });
});
