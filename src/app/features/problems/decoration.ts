import { createStore, type StoreApi } from 'zustand';
import type { ElementKey } from '@core/model/model';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';
import type { Decoration, Mark, Marks } from '../canvas/decoration';
import { NOT_WIRED_YET } from './checking';
import { ProblemBadge, worstSeverity } from './ProblemBadge';

function problemMarks(state: DocumentState): Marks {
  const marks = new Map<ElementKey, Mark>();
  for (const [key, problems] of state.report.byKey) {
    const severity = worstSeverity(state, key);
    const isUnwired = problems.some(({ rule }) => rule === NOT_WIRED_YET);
    if (severity || isUnwired) marks.set(key, { severity, isUnwired });
  }
  return marks;
}

function createProblemMarks(doc: OpenDocument): StoreApi<Marks> {
  const store = createStore(() => problemMarks(doc.state()));
  doc.store.subscribe((state, old) => {
    if (state.report !== old.report) store.setState(problemMarks(state), true);
  });
  return store;
}

export const PROBLEMS_DECORATION: Decoration = {
  marks: (doc) => doc.part(createProblemMarks),
  CardBadge: ProblemBadge,
};
