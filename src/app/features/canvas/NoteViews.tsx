import { ViewportPortal, type NodeProps } from '@xyflow/react';
import { StickyNote } from 'lucide-react';
import { memo, type ReactElement, type ReactNode } from 'react';
import { headline, noteSpot } from '@core/diagram/notes';
import { hasTodo } from '@core/model/notes';
import { useDocument } from '../../workspace/hooks';
import { select } from '../../workspace/selection';
import type { CardNode, LineEdge } from './elements';
import './notes.css';

export const StickyView = memo(function StickyView({ data: { card } }: NodeProps<CardNode>): ReactElement {
  return (
    <div className="sticky" data-todo={hasTodo(card.note) || undefined}>
      {card.nameRows.join('\n')}
    </div>
  );
});

/** The first words of a card's note. */
export const NoteRow = ({ note }: { readonly note: string | undefined }): ReactNode =>
  note !== undefined && (
    <div className="card-note ellipsis" data-todo={hasTodo(note) || undefined}>
      {headline(note)}
    </div>
  );

/** A sign for each line that has a note. The note opens under the pointer, and while its line is selected. */
export function LineNotes({ edges }: { readonly edges: readonly LineEdge[] }): ReactElement {
  const doc = useDocument();
  const isOneSelected = edges.filter(({ selected }) => selected).length === 1;
  return (
    <ViewportPortal>
      {edges.map(({ id, data, selected }) => {
        const note = data?.line.note;
        if (!data || note === undefined) return null;
        const { x, y } = noteSpot(data.route);
        return (
          <div
            key={id}
            className="line-note nopan"
            data-todo={hasTodo(note) || undefined}
            data-open={(selected && isOneSelected) || undefined}
            style={{ left: x, top: y }}
            onClick={(event) => {
              event.stopPropagation();
              select(doc, [id], 'canvas');
            }}
          >
            {hasTodo(note) ? 'TODO' : <StickyNote />}
            <p role="note">{note.slice(0, 1000)}</p>
          </div>
        );
      })}
    </ViewportPortal>
  );
}
