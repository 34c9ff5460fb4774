import type { Feature } from '../../workspace/feature';
import { REVIEW_ACTIONS } from './actions';
import { Review } from './Review';
import { startReviewLinks } from './review-links';

export const DIFF: Feature = { actions: REVIEW_ACTIONS, start: startReviewLinks, Overlay: Review };
