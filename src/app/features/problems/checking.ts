import type { Source } from '@core/model/reading';
import { isSameSource } from '@core/document/source-patch';
import { groupBy, nodeAt } from '@core/model/lookup';
import { DOCUMENT } from '@core/model/model';
import { sourceComing, designer, useDesigner, type DesignerState } from '../../workspace/legacy';
import { usePreferences } from '../../ui/preferences';
import type { Problem } from '../../workspace/state';
import { messageOf } from '../../ui/notices';
import { workerClient } from '../../workspace/workers/client';
import type { Checker } from './checks.worker';

export const callChecker = workerClient<Checker>(
  () => new Worker(new URL('./checks.worker.ts', import.meta.url), { type: 'module' }),
);

/** Ten seconds, and as much again for each megabyte. */
export const timeAllowed = (text: string): number => 10_000 + text.length / 100;

/** The problems of any text, such as another version of the document. */
export const checkSource = (source: Source): Promise<Problem[]> =>
  callChecker((checker) => checker.check(source, {}), timeAllowed(source.text));

export const NOT_WIRED_YET = 'not-wired-yet';
const WIRING_RULES = new Set(['unwired-agent', 'unreachable-node']);

/** The keys of the nodes that the document had when it was opened. */
let openedWith = new Set<string>();

/** A node that the user has only just added is unfinished, not wrong. */
function downgradeUnwiredNewNodes(problems: readonly Problem[], { topology, diagram }: DesignerState): Problem[] {
  const isSuspect = ({ key = DOCUMENT, rule }: Problem): boolean => WIRING_RULES.has(rule) && !openedWith.has(key);
  const wired = new Set<string>();
  for (const { source, target } of problems.some(isSuspect) ? diagram.lines : []) wired.add(source).add(target);
  return problems.map((problem) => {
    const { key = DOCUMENT } = problem;
    if (!isSuspect(problem) || wired.has(key)) return problem;
    const message = `"${nodeAt(topology, key)?.name}" is not connected yet. Drag from its dot to another node.`;
    return { ...problem, rule: NOT_WIRED_YET, severity: 'info', message };
  });
}

const isStale = ({ report, reading }: DesignerState): boolean =>
  report.source !== reading.source || report.portable !== usePreferences.getState().portable;

let isChecking = false;

async function problemsOf(source: Source, portable: boolean): Promise<Problem[]> {
  try {
    return await callChecker((checker) => checker.check(source, { portable }), timeAllowed(source.text));
  } catch (error) {
    const message = `Checking did not finish, so problems may be missing. ${messageOf(error)}`;
    const failure = {
      rule: 'check-failed',
      code: null,
      severity: 'warning',
      message,
      span: { from: 0, to: 0 },
    } as const;
    return [...designer().reading.findings, failure].map((finding, index) => ({ ...finding, index, fixes: [] }));
  }
}

let last: { source: Source; portable: boolean; found: Promise<Problem[]> } | undefined;

/** The answer for a coming text may be there before the document has that text. */
function problemsOnce(source: Source, portable: boolean): Promise<Problem[]> {
  if (last?.portable !== portable || !isSameSource(last.source, source))
    last = { source, portable, found: problemsOf(source, portable) };
  return last.found;
}

const QUICKLY_CHECKED = 100_000;
const LONGEST_WAIT_MS = 30;

/** Gives the checks of a coming text a short start, so that it is drawn with its findings in one frame and not two. */
export async function checkAhead(source: Source): Promise<void> {
  if (isChecking || source.text.length > QUICKLY_CHECKED) return;
  const found = problemsOnce(source, usePreferences.getState().portable);
  await Promise.race([found, new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]);
}

/** Only the newest text is checked: an answer for an older one is dropped. `coming` is about to be the document's. */
async function checkLatest(coming?: Source): Promise<void> {
  if (isChecking) return;
  isChecking = true;
  for (let next = coming; next || (designer().document && isStale(designer())); next = undefined) {
    const { portable } = usePreferences.getState();
    const wanted = next ?? designer().reading.source;
    const found = await problemsOnce(wanted, portable);
    const { source } = designer().reading;
    if (!isSameSource(source, wanted)) continue;
    const problems = downgradeUnwiredNewNodes(found, designer());
    useDesigner.setState({
      report: { source, portable, problems, byKey: groupBy(problems, ({ key }) => key ?? DOCUMENT) },
    });
  }
  isChecking = false;
}

export function keepChecking(): void {
  sourceComing.listen((source) => void checkLatest(source));
  usePreferences.subscribe(() => void checkLatest());
  useDesigner.subscribe((state, old) => {
    if (state.document?.id !== old.document?.id) openedWith = new Set(state.topology.nodes.map(({ key }) => key));
    if (state.reading !== old.reading) void checkLatest();
  });
}
