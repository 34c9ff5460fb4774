import { memoizeWeak } from '@core/base/memoize';
import type { Arrangement } from '@core/diagram/arrangement';
import type { Direction, Point } from '@core/diagram/geometry';
import { followCards } from '@core/diagram/placement';
import { rebasePatches } from '@core/document/rebase-patches';
import type { ElementKey } from '@core/model/model';
import type { Source } from '@core/model/reading';
import { changeSource } from './dispatch';
import type { OpenDocument } from './open-document';
import { withKeysChanged, withPositions } from './placements';
import type { Placement, UndoStep } from './state';

/** What someone else did to a document: a program on disk, or another tab. */
export interface OutsideChange {
  readonly source: Source;
  readonly moves: readonly (readonly [ElementKey, Point])[];
  readonly direction?: Direction;
}

/**
 * Takes the change in without an undo step, and rewrites the history so that no undo or redo takes it back. Steps that
 * cannot be told apart from it are dropped, with all beyond them. Throws if the new text is past a limit.
 */
export function takeOutsideChange(
  doc: OpenDocument,
  { source, moves, direction }: OutsideChange,
): { readonly hasShortenedUndo: boolean } {
  const before = doc.state();
  const refusal = changeSource(doc, source, { undoable: false, quiet: true });
  if (refusal !== undefined) throw new Error(refusal);
  const keys = followCards(before.diagram.cards, doc.state().diagram.cards);
  const withMoves = (arrangement: Arrangement<Placement>): Arrangement<Placement> =>
    withPositions(direction ? { ...arrangement, direction } : arrangement, moves);
  const followed = memoizeWeak((arrangement: Arrangement<Placement>) => withMoves(withKeysChanged(arrangement, keys)));

  /** The last step of a stack is the first to be applied. */
  function rebase(steps: readonly UndoStep[]): UndoStep[] {
    const inOrder = steps.toReversed();
    const patches = rebasePatches(
      inOrder.map(({ patch }) => patch),
      before.reading.source,
      source,
    );
    return inOrder
      .flatMap((step, index) => {
        const patch = patches[index];
        return patch ? [{ ...step, patch, arrangement: followed(step.arrangement) }] : [];
      })
      .toReversed();
  }

  // It ends the gesture under way, so that a field that is being typed in shows the new text.
  const history = { undo: rebase(before.history.undo), redo: rebase(before.history.redo) };
  doc.store.setState(({ arrangement }) => ({ arrangement: withMoves(arrangement), history }));
  return { hasShortenedUndo: history.undo.length < before.history.undo.length };
}
