import { diagramOf } from '@core/diagram/diagram';
import type { Source } from '@core/model/reading';
import { isSameSource } from '@core/document/source-patch';
import { isFoundBy } from '@core/model/finding';
import { groupBy, nodeAt } from '@core/model/lookup';
import { DOCUMENT, type ElementKey } from '@core/model/model';
import { whenLaidOut } from '../../workspace/layout';
import type { OpenDocument } from '../../workspace/open-document';
import type { Workspace } from '../../workspace/workspace';
import { usePreferences } from '../../ui/preferences';
import type { DocumentState, Problem } from '../../workspace/state';
import { messageOf } from '../../ui/notices';
import { workerClient, type WorkerCall } from '../../workspace/workers/client';
import type { Checker } from './checks.worker';
import { confirmedInContext, isFragmentInFolder } from './in-context';

export const createChecker = (): WorkerCall<Checker> =>
  workerClient(() => new Worker(new URL('./checks.worker.ts', import.meta.url), { type: 'module' }));

export const checkerOf = (workspace: Workspace): WorkerCall<Checker> => workspace.part(createChecker);

/** Ten seconds, and as much again for each megabyte. */
export const timeAllowed = (text: string): number => 10_000 + text.length / 100;

/** The problems of any text, such as another version of the document. */
export const checkSource = (workspace: Workspace, source: Source, portable = false): Promise<Problem[]> =>
  checkerOf(workspace)((checker) => checker.check(source, { portable }), timeAllowed(source.text));

export const NOT_WIRED_YET = 'not-wired-yet';

/** A node that the user has only just added is unfinished, not wrong. */
function downgradeUnwiredNewNodes(
  problems: readonly Problem[],
  { topology }: DocumentState,
  openedWith: ReadonlySet<ElementKey>,
): Problem[] {
  const isSuspect = (problem: Problem): boolean =>
    isFoundBy(problem, 'unwired-agent', 'unreachable-node') && !openedWith.has(problem.key ?? DOCUMENT);
  const wired = new Set<string>();
  for (const { source, target } of problems.some(isSuspect) ? diagramOf(topology).lines : [])
    wired.add(source).add(target);
  return problems.map((problem) => {
    const { key = DOCUMENT } = problem;
    if (!isSuspect(problem) || wired.has(key)) return problem;
    const message = `"${nodeAt(topology, key)?.name}" is not connected yet. Drag from its dot to another node.`;
    return { ...problem, rule: NOT_WIRED_YET, severity: 'info', message };
  });
}

const isStale = ({ report, reading }: DocumentState): boolean =>
  report.source !== reading.source || report.portable !== usePreferences.getState().portable;

async function problemsOf(doc: OpenDocument, source: Source, portable: boolean): Promise<Problem[]> {
  try {
    const check = (other: Source): Promise<Problem[]> => checkSource(doc.workspace, other, portable);
    const problems = await check(source);
    return isFragmentInFolder(doc) ? await confirmedInContext(doc, source, problems, check) : problems;
  } catch (error) {
    const message = `Checking did not finish, so problems may be missing. ${messageOf(error)}`;
    const failure = {
      rule: 'check-failed',
      code: null,
      severity: 'warning',
      message,
      span: { from: 0, to: 0 },
    } as const;
    return [...doc.state().reading.findings, failure].map((finding, index) => ({ ...finding, index, fixes: [] }));
  }
}

const QUICKLY_CHECKED = 100_000;
const LONGEST_WAIT_MS = 60;

interface Checking {
  readonly checkAhead: (source: Source) => Promise<void>;
  readonly checkLatest: (coming?: Source) => Promise<void>;
  /** Makes the next check start afresh, though the text is the same. */
  readonly forget: () => void;
}

function createChecking(doc: OpenDocument): Checking {
  const openedWith = new Set(doc.state().topology.nodes.map(({ key }) => key));
  let isChecking = false;
  let last: { source: Source; portable: boolean; found: Promise<Problem[]> } | undefined;

  /** The answer for a coming text may be there before the document has that text. */
  function problemsOnce(source: Source, portable: boolean): Promise<Problem[]> {
    if (last?.portable !== portable || !isSameSource(last.source, source))
      last = { source, portable, found: problemsOf(doc, source, portable) };
    return last.found;
  }

  /** Only the newest text is checked: an answer for an older one is dropped. `coming` is about to be the document's. */
  async function checkLatest(coming?: Source): Promise<void> {
    if (isChecking) return;
    isChecking = true;
    for (let next = coming; next || isStale(doc.state()); next = undefined) {
      const { portable } = usePreferences.getState();
      const wanted = next ?? doc.state().reading.source;
      const found = await problemsOnce(wanted, portable);
      const { source } = doc.state().reading;
      if (!isSameSource(source, wanted)) continue;
      const problems = downgradeUnwiredNewNodes(found, doc.state(), openedWith);
      doc.store.setState({
        report: { source, portable, problems, byKey: groupBy(problems, ({ key }) => key ?? DOCUMENT) },
      });
    }
    isChecking = false;
  }

  return {
    checkLatest,

    forget() {
      last = undefined;
      doc.store.setState(({ report }) => ({ report: { ...report, source: undefined } }));
    },

    async checkAhead(source) {
      const checked = checkLatest(source);
      if (source.text.length <= QUICKLY_CHECKED)
        await Promise.race([checked, new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]);
    },
  };
}

/** Gives the checks of a coming text a short start, so that it is drawn with its findings in one frame and not two. */
export const checkAhead = (doc: OpenDocument, source: Source): Promise<void> =>
  doc.part(createChecking).checkAhead(source);

export function keepChecking(doc: OpenDocument): void {
  const { checkLatest, forget } = doc.part(createChecking);
  // The topology around a fragment may have changed while another tab was shown.
  const stopFollowingTabs = doc.workspace.store.subscribe(({ active, documents }, old) => {
    if (active !== doc || old.active === doc || documents !== old.documents || !isFragmentInFolder(doc)) return;
    forget();
    void checkLatest();
  });
  doc.events.closing.listen(stopFollowingTabs);
  doc.events.sourceComing.listen((source) => void checkLatest(source));
  doc.events.closing.listen(usePreferences.subscribe(() => void checkLatest()));
  doc.store.subscribe((state, old) => {
    if (state.reading !== old.reading) void checkLatest();
  });
  void whenLaidOut(doc).then(() => checkLatest());
}
