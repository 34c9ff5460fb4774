import type { Remote } from 'comlink';
import { isRefusal, type Refusal } from '@core/model/command';
import type { Source } from '@core/model/reading';
import { changeSource, designer } from '../../workspace/legacy';
import type { Problem } from '../../workspace/state';
import { messageOf, notify } from '../../ui/notices';
import { callChecker, timeAllowed } from './checking';
import type { Checker } from './checks.worker';

/** Has the worker rewrite the document, and takes the result as one undo step. */
export async function rewriteInWorker<Result extends { readonly source: Source }>(
  rewrite: (checker: Remote<Checker>, source: Source) => Promise<Result | Refusal>,
  source = designer().reading.source,
): Promise<Result | undefined> {
  try {
    const result = await callChecker((checker) => rewrite(checker, source), 3 * timeAllowed(source.text));
    if (designer().reading.source !== source)
      notify('The text changed meanwhile, so the fix was not applied. Try it again.', 'error');
    else if (isRefusal(result)) notify(result.refusal, 'error');
    else if (changeSource(result.source) === undefined) return result;
  } catch (error) {
    notify(`The fix did not finish. ${messageOf(error)}`, 'error');
  }
  return undefined;
}

export async function applyFixOf(problem: Problem, choice: number): Promise<void> {
  await rewriteInWorker(
    async (checker, source) => checker.fix(source, problem.index, choice),
    designer().report.source,
  );
}
