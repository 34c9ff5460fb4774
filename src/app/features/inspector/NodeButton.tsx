import type { MouseEvent, ReactElement } from 'react';
import { nodeNamed } from '@core/model/lookup';
import { KIND_ICONS } from '../../ui/icons';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { select } from '../../workspace/selection';
import './summary.css';

/** A node's name with its icon. A click selects the node. */
export function NodeButton({ name, note }: { readonly name: string; readonly note?: string }): ReactElement {
  const doc = useDocument();
  const node = useDocumentState((state) => nodeNamed(state.topology, name));
  const kind = node?.kind ?? 'missing';
  const Icon = KIND_ICONS[kind];
  function follow({ currentTarget }: MouseEvent): void {
    // The button goes away with the details that it is in.
    currentTarget.closest<HTMLElement>('[role="tabpanel"]')?.focus();
    select(doc, [node?.key ?? `missing:${name}`]);
  }
  return (
    <button type="button" className="node-button" data-kind={kind} onClick={follow}>
      <Icon /> <span>{name}</span> {note && <small className="muted">{note}</small>}
    </button>
  );
}
