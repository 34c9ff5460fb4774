import type { Feature } from '../../workspace/feature';
import { DRY_RUN_ACTIONS } from './actions';

export const DRY_RUN: Feature = { actions: DRY_RUN_ACTIONS };
