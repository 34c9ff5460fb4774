import { create } from 'zustand';
import { isRefusal, type Refusal } from '@core/model/command';
import { parseScenarios, printScenarios, SCENARIOS_FILE, type Scenario } from '@core/dry-run/scenario';
import { changeSource, designer, useDesigner, type DesignerState } from '../../workspace/legacy';
import { messageOf } from '../../ui/notices';
import { askEngine } from './session';
import type { Results } from './worker';

const NONE: readonly Scenario[] = [];
const PAUSE = 300;

let parsed: { text?: string; scenarios: readonly Scenario[] | Refusal } = { scenarios: NONE };

/** A selector for the document's scenarios. A refusal says why their file cannot be read. */
export function scenariosOf({ reading }: DesignerState): readonly Scenario[] | Refusal {
  const text = reading.source.files.get(SCENARIOS_FILE);
  if (text !== parsed.text) {
    const file = text === undefined ? { scenarios: NONE } : parseScenarios(text);
    parsed = { text, scenarios: isRefusal(file) ? file : file.scenarios };
  }
  return parsed.scenarios;
}

/** One undo step. Returns the reason if it was refused. */
export function changeScenarios(change: (scenarios: readonly Scenario[]) => readonly Scenario[]): string | undefined {
  const scenarios = scenariosOf(designer());
  if (isRefusal(scenarios)) return `The scenario file has to be mended first. ${scenarios.refusal}`;
  const { source } = designer().reading;
  return changeSource({
    ...source,
    files: new Map(source.files).set(SCENARIOS_FILE, printScenarios(change(scenarios))),
  });
}

interface Replayed {
  /** The list that `results` are for. */
  readonly scenarios?: readonly Scenario[];
  readonly results?: Results;
  readonly problem?: string;
}

export const useReplayed = create<Replayed>(() => ({}));

async function replayAll(): Promise<void> {
  const { source, unreadable } = designer().reading;
  const scenarios = scenariosOf(designer());
  if (isRefusal(scenarios) || scenarios.length === 0) return useReplayed.setState({}, true);
  if (unreadable) return;
  const replayed = await askEngine((engine) => engine.replayAll(source, scenarios), 30_000).then(
    (results) => ({ scenarios, results }),
    (error: unknown) => ({ problem: `The scenarios could not be replayed. ${messageOf(error)}` }),
  );
  if (designer().reading.source === source) useReplayed.setState(replayed, true);
}

// This module is loaded on demand, so a document may be open already.
let timer = window.setTimeout(() => void replayAll(), PAUSE);

useDesigner.subscribe((now, before) => {
  if (now.reading === before.reading) return;
  if (now.document?.id !== before.document?.id) useReplayed.setState({}, true);
  clearTimeout(timer);
  timer = window.setTimeout(() => void replayAll(), PAUSE);
});
