import { documentAround } from '@core/document/across-files';
import { MAIN_FILE, pathFromTop } from '@core/document/texts';
import { locationOf } from '@core/model/finding';
import type { Source } from '@core/model/reading';
import { surroundingsOf } from '../../workspace/folder/around';
import { pathInFolder } from '../../workspace/folder/open-folder';
import type { OpenDocument } from '../../workspace/open-document';
import type { Problem } from '../../workspace/state';

export function isFragmentInFolder(doc: OpenDocument): boolean {
  const { root, language } = doc.state().topology;
  return language.can.includeFiles && root !== 'topology' && pathInFolder(doc) !== undefined;
}

function identityOf(problem: Problem, documentPath: string): string {
  const { file = MAIN_FILE, span } = locationOf(problem);
  return `${problem.rule} ${span.from} ${pathFromTop(file, documentPath)}`;
}

/**
 * Alone, a fragment seems to lack what the topology around it supplies, such as the edges to its agents. Of its faults,
 * only those stay that such a topology has too.
 */
export async function confirmedInContext(
  doc: OpenDocument,
  source: Source,
  problems: Problem[],
  check: (source: Source) => Promise<Problem[]>,
): Promise<Problem[]> {
  if (problems.every(({ severity }) => severity === 'info')) return problems;
  const { origin, folder } = surroundingsOf(doc);
  const around = documentAround(origin.path, source.text, folder);
  if (!around) return problems;
  const confirmed = new Set((await check(around.reading.source)).map((problem) => identityOf(problem, around.path)));
  return problems.filter((problem) => problem.severity === 'info' || confirmed.has(identityOf(problem, origin.path)));
}
