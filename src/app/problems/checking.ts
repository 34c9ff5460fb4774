import { isRefusal } from '@core/commands/command';
import { groupBy, nodeAt } from '@core/topology/lookup';
import { DOCUMENT } from '@core/topology/model';
import { changeSource } from '../store/dispatch';
import { designer, useDesigner, type DesignerState, type Problem } from '../store/state';
import { messageOf, notify } from '../ui/notices';
import { workerClient } from '../workers/client';
import type { Checker } from './checks.worker';

const callChecker = workerClient<Checker>(
  () => new Worker(new URL('./checks.worker.ts', import.meta.url), { type: 'module' }),
);

/** Ten seconds, and as much again for each megabyte. */
const timeAllowed = (text: string): number => 10_000 + text.length / 100;

export const NOT_WIRED_YET = 'not-wired-yet';
const WIRING_RULES = new Set(['unwired-agent', 'unreachable-node']);

/** The ids of the cards that the document had when it was opened. */
let openedWith = new Set<string>();

/** A node that the user has only just added is unfinished, not wrong. */
function calmed(problems: readonly Problem[], { topology, diagram, arrangement }: DesignerState): Problem[] {
  const wired = new Set(diagram.links.flatMap(({ source, target }) => [source, target]));
  return problems.map((problem) => {
    const { key = DOCUMENT, rule } = problem;
    const isNew = !openedWith.has(arrangement.positions.get(key)?.id ?? '');
    if (!WIRING_RULES.has(rule) || wired.has(key) || !isNew) return problem;
    const message = `"${nodeAt(topology, key)?.name}" is not connected yet. Drag from its dot to another node.`;
    return { ...problem, rule: NOT_WIRED_YET, severity: 'info', message };
  });
}

let isChecking = false;

/** Only the newest text is checked: an answer for an older one is dropped. */
async function checkLatest(): Promise<void> {
  if (isChecking) return;
  isChecking = true;
  while (designer().document && designer().report.source !== designer().reading.source) {
    const { source, findings } = designer().reading;
    const found = await callChecker((checker) => checker.check(source, {}), timeAllowed(source.text)).catch(
      (error: unknown): Problem[] => {
        const message = `Checking did not finish, so problems may be missing. ${messageOf(error)}`;
        const failure = {
          rule: 'check-failed',
          code: null,
          severity: 'warning',
          message,
          span: { from: 0, to: 0 },
        } as const;
        return [...findings, failure].map((finding, index) => ({ ...finding, index, fixes: [] }));
      },
    );
    if (designer().reading.source !== source) continue;
    const problems = calmed(found, designer());
    useDesigner.setState({ report: { source, problems, byKey: groupBy(problems, ({ key }) => key ?? DOCUMENT) } });
  }
  isChecking = false;
}

export function keepChecking(): void {
  useDesigner.subscribe((state, old) => {
    if (state.document?.id !== old.document?.id)
      openedWith = new Set([...state.arrangement.positions.values()].map(({ id }) => id));
    if (state.reading !== old.reading) void checkLatest();
  });
}

export async function applyFixOf(problem: Problem, choice: number): Promise<void> {
  const { source } = designer().report;
  if (!source) return;
  try {
    const result = await callChecker(
      async (checker) => checker.fix(source, {}, problem.index, choice),
      timeAllowed(source.text),
    );
    if (designer().reading.source !== source)
      notify('The text changed meanwhile, so the fix was not applied. Try it again.', 'error');
    else if (isRefusal(result)) notify(result.refusal, 'error');
    else changeSource(result);
  } catch (error) {
    notify(`The fix did not finish. ${messageOf(error)}`, 'error');
  }
}
