import type { Remote } from 'comlink';
import { isRefusal, type Refusal } from '@core/model/command';
import type { Source } from '@core/model/reading';
import { changeSource } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import type { Problem } from '../../workspace/state';
import { messageOf, notify } from '../../ui/notices';
import { checkerOf, timeAllowed } from './checking';
import type { Checker } from './checks.worker';

/** Has the worker rewrite the document, and takes the result as one undo step. */
export async function rewriteInWorker<Result extends { readonly source: Source }>(
  doc: OpenDocument,
  rewrite: (checker: Remote<Checker>, source: Source) => Promise<Result | Refusal>,
  source = doc.state().reading.source,
): Promise<Result | undefined> {
  try {
    const result = await checkerOf(doc.workspace)((checker) => rewrite(checker, source), 3 * timeAllowed(source.text));
    if (doc.state().reading.source !== source)
      notify('The text changed meanwhile, so the fix was not applied. Try it again.', 'error');
    else if (isRefusal(result)) notify(result.refusal, 'error');
    else if (changeSource(doc, result.source) === undefined) return result;
  } catch (error) {
    notify(`The fix did not finish. ${messageOf(error)}`, 'error');
  }
  return undefined;
}

export async function applyFixOf(doc: OpenDocument, problem: Problem, choice: number): Promise<void> {
  await rewriteInWorker(
    doc,
    async (checker, source) => checker.fix(source, problem.index, choice),
    doc.state().report.source,
  );
}
