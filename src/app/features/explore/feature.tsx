import type { Feature } from '../../workspace/feature';
import { READING_ACTIONS } from './actions';

export const EXPLORE: Feature = { actions: READING_ACTIONS };
