import type { Feature } from '../../workspace/feature';
import { TEXT_ACTIONS } from './actions';
import { keepChecking } from './checking';
import { applyFixOf } from './fixing';

export const PROBLEMS: Feature = {
  actions: TEXT_ACTIONS,
  attach(doc) {
    keepChecking(doc);
    doc.events.fixWanted.listen(({ problem, choice }) => void applyFixOf(doc, problem, choice));
  },
};
