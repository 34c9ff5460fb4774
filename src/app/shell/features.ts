import type { Decoration } from '../features/canvas/decoration';
import { CANVAS } from '../features/canvas/feature';
import { CONVERT } from '../features/convert/feature';
import { COMMENTS_DECORATION } from '../features/diff/comments/decoration';
import { DIFF } from '../features/diff/feature';
import { DRY_RUN_DECORATION } from '../features/dry-run/decoration';
import { DRY_RUN } from '../features/dry-run/feature';
import { EDITING } from '../features/editing/feature';
import { EDITOR } from '../features/editor/feature';
import { EXPLORE_DECORATION } from '../features/explore/decoration';
import { EXPLORE } from '../features/explore/feature';
import { FILES } from '../features/files/feature';
import { FOLDER } from '../features/folder/feature';
import { IMPORTING } from '../features/importing/feature';
import { INSPECTOR } from '../features/inspector/feature';
import { LINKS } from '../features/links/feature';
import { MIRROR } from '../features/mirror/feature';
import { PRESENTING } from '../features/presenting/feature';
import { NOTES, NOTES_DECORATION } from '../features/notes/feature';
import { PROBLEMS_DECORATION } from '../features/problems/decoration';
import { PROBLEMS } from '../features/problems/feature';
import { SCHEMAS } from '../features/schemas/feature';
import { SHARING } from '../features/sharing/feature';
import type { Action } from '../workspace/actions/action';
import type { Feature } from '../workspace/feature';
import type { Workspace } from '../workspace/workspace';
import { VIEW_ACTIONS } from './view-actions';

/** The command palette and the sheet of shortcuts list the actions in this order. */
export const FEATURES: readonly Feature[] = [
  FILES,
  FOLDER,
  IMPORTING,
  SHARING,
  CONVERT,
  MIRROR,
  LINKS,
  EDITING,
  NOTES,
  INSPECTOR,
  EDITOR,
  PROBLEMS,
  CANVAS,
  EXPLORE,
  PRESENTING,
  SCHEMAS,
  DRY_RUN,
  DIFF,
];

export const DECORATIONS: readonly Decoration[] = [
  DRY_RUN_DECORATION,
  EXPLORE_DECORATION,
  PROBLEMS_DECORATION,
  COMMENTS_DECORATION,
  NOTES_DECORATION,
];

export const ACTIONS: readonly Action[] = [...FEATURES.flatMap(({ actions = [] }) => actions), ...VIEW_ACTIONS];

export function startFeatures(workspace: Workspace): void {
  for (const { start, attach } of FEATURES) {
    start?.(workspace);
    if (attach) workspace.opening.listen(attach);
  }
}
