import { NodeToolbar, Position, type NodeToolbarProps } from '@xyflow/react';
import { useState, type KeyboardEvent, type ReactElement } from 'react';
import type { Card } from '@core/diagram/diagram';
import { renameNodeTo } from '../../workspace/renaming/rename';
import { useDocument } from '../../workspace/hooks';
import { startRenaming } from '../../workspace/selection';
import { notify } from '../../ui/notices';

function selectAll(input: HTMLInputElement | null): void {
  // A new card is hidden, and cannot take the focus, until React Flow has drawn it once.
  const take = (): void => {
    input?.focus({ preventScroll: true });
    input?.select();
  };
  take();
  if (input && document.activeElement !== input) requestAnimationFrame(take);
}

type Side = Pick<NodeToolbarProps, 'position' | 'align'>;

/** The side of a card that faces the middle of the canvas, where neither its rim nor a toolbar covers a message. */
function inwardSideOf(inCard: Element): Side {
  const own = inCard.getBoundingClientRect();
  const pane = inCard.closest('.react-flow')?.getBoundingClientRect() ?? own;
  return {
    position: own.top - pane.top > pane.bottom - own.bottom ? Position.Top : Position.Bottom,
    align: own.left - pane.left > pane.right - own.right ? 'end' : 'start',
  };
}

export function NameEditor({ card }: { readonly card: Card }): ReactElement {
  const doc = useDocument();
  const [name, setName] = useState(card.name);
  const [error, setError] = useState<{ reason: string; side: Side }>();

  function leave(): void {
    const refusal = renameNodeTo(doc, card.key, name);
    if (refusal !== undefined) notify(`"${card.name}" was not renamed to "${name}". ${refusal}`, 'error');
    startRenaming(doc, undefined);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const { key, currentTarget, nativeEvent } = event;
    if ((key !== 'Enter' && key !== 'Escape') || nativeEvent.isComposing) return;
    // A rename may open a preview, and the same Enter must not press the button that gets the focus there.
    event.preventDefault();
    const refusal = key === 'Enter' ? renameNodeTo(doc, card.key, name) : undefined;
    setError(refusal === undefined ? undefined : { reason: refusal, side: inwardSideOf(currentTarget) });
    if (refusal !== undefined) return;
    // The focus goes back to the card once this field is gone, so that leaving it commits nothing more.
    const node = currentTarget.closest<HTMLElement>('.react-flow__node');
    startRenaming(doc, undefined);
    requestAnimationFrame(() => document.activeElement === document.body && node?.focus({ preventScroll: true }));
  }

  return (
    <>
      <input
        ref={selectAll}
        className="card-name-input nodrag nokey"
        aria-label="Node name"
        aria-invalid={error !== undefined}
        spellCheck={false}
        data-own-undo={name !== card.name || undefined}
        value={name}
        onChange={({ target }) => setName(target.value)}
        onKeyDown={onKeyDown}
        onBlur={leave}
      />
      {error && (
        <NodeToolbar isVisible className="card-name-error" role="alert" {...error.side}>
          {error.reason}
        </NodeToolbar>
      )}
    </>
  );
}
