import type { Feature } from '../../workspace/feature';
import { REVIEW_ACTIONS } from './actions';

export const DIFF: Feature = { actions: REVIEW_ACTIONS };
