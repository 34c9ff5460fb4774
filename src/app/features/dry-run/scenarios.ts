import { createStore, useStore, type StoreApi } from 'zustand';
import { memoizeLatest, memoizeWeak } from '@core/base/memoize';
import { obstaclesToRun } from '@core/dry-run/obstacles';
import { isSameRun, withScenario } from '@core/dry-run/recording';
import { parseScenarios, printScenarios, type Scenario } from '@core/dry-run/scenario';
import type { Source } from '@core/model/reading';
import { withScenariosText } from '@core/model/side-files';
import { isRefusal, type Refusal } from '@core/model/command';
import { messageOf } from '../../ui/notices';
import { changeSource } from '../../workspace/dispatch';
import { useDocument } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';
import { engineFor } from './engine';
import type { Results } from './worker';

const NONE: readonly Scenario[] = [];
const PAUSE = 300;

const parsed = memoizeLatest((text: string | undefined): readonly Scenario[] | Refusal => {
  const file = text === undefined ? { scenarios: NONE } : parseScenarios(text);
  return isRefusal(file) ? file : file.scenarios;
});
const scenariosIn = memoizeWeak(({ scenarios }: Source) => parsed(scenarios));

/** A selector for the document's scenarios. A refusal says why their file cannot be read. */
export const scenariosOf = ({ reading }: DocumentState): readonly Scenario[] | Refusal => scenariosIn(reading.source);

/** One undo step. Returns the reason if it was refused. */
export function changeScenarios(
  doc: OpenDocument,
  change: (scenarios: readonly Scenario[]) => readonly Scenario[],
): string | undefined {
  const scenarios = scenariosOf(doc.state());
  if (isRefusal(scenarios)) return `The scenario file has to be mended first. ${scenarios.refusal}`;
  const { source } = doc.state().reading;
  return changeSource(doc, withScenariosText(source, printScenarios(change(scenarios))));
}

/** Adds a scenario under a name made from `stem`, unless the same run is kept already, and says which. */
export function keepScenario(doc: OpenDocument, scenario: Scenario, stem: string, remark = ''): void {
  const { notify } = doc.workspace.needs;
  const kept = scenariosOf(doc.state());
  const twin = isRefusal(kept) ? undefined : kept.find((other) => isSameRun(other, scenario));
  if (twin) return notify(`This run is kept already${twin.name ? `, as “${twin.name}”` : ''}.`);
  const refusal = changeScenarios(doc, (old) => withScenario(old, scenario, stem));
  notify(refusal ?? `The scenario is kept with the document. ${remark}`.trim(), refusal ? 'error' : 'success');
}

interface Replayed {
  /** The list that `results` are for. */
  readonly scenarios?: readonly Scenario[];
  readonly results?: Results;
  readonly problem?: string;
}

/** A part: what becomes of the document's scenarios, which are replayed at each pause in editing. */
export function createReplayed(doc: OpenDocument): StoreApi<Replayed> {
  const store = createStore<Replayed>(() => ({}));
  let timer: number | undefined;

  async function replayAll(): Promise<void> {
    const { reading } = doc.state();
    const { source } = reading;
    const scenarios = scenariosOf(doc.state());
    if (isRefusal(scenarios) || scenarios.length === 0) return store.setState({}, true);
    const [obstacle] = obstaclesToRun(reading);
    if (obstacle)
      return store.setState({ problem: `They are not replayed until this is mended: ${obstacle.message}` }, true);
    const replayed = await engineFor(doc)((engine) => engine.replayAll(source, scenarios), 30_000).then(
      (results) => ({ scenarios, results }),
      (error: unknown) => ({ problem: `The scenarios could not be replayed. ${messageOf(error)}` }),
    );
    if (doc.state().reading.source === source) store.setState(replayed, true);
  }

  function replaySoon(): void {
    clearTimeout(timer);
    timer = window.setTimeout(() => void replayAll(), PAUSE);
  }

  replaySoon();
  doc.store.subscribe((now, before) => {
    if (now.reading !== before.reading) replaySoon();
  });
  doc.events.closing.listen(() => clearTimeout(timer));
  return store;
}

export const useReplayed = (): Replayed => useStore(useDocument().part(createReplayed));
