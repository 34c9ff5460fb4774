import type { Feature } from '../../workspace/feature';
import { TEXT_ACTIONS } from './actions';
import { keepChecking } from './checking';

export const PROBLEMS: Feature = { actions: TEXT_ACTIONS, attach: keepChecking };
