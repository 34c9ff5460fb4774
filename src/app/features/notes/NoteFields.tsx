import { Expand, Ungroup } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { setNote } from '@core/commands/notes';
import { frameKey } from '@core/diagram/notes';
import { edgeAt, nodeAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { framesIn, tidyTitle } from '@core/model/notes';
import { Button } from '../../ui/Button';
import { Field, Section } from '../../ui/Field';
import { TextInput } from '../../ui/TextInput';
import { dispatch } from '../../workspace/dispatch';
import { toggleFold } from '../../workspace/folds';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { noteAt, putInFrame, removeFrame, renameFrameTo } from './editing';
import './notes.css';

/** The note of a node, an edge or a free note, and the frame of a node. */
export function NoteFields({ elementKey: key }: { readonly elementKey: ElementKey }): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const node = nodeAt(topology, key);
  const frames = [...framesIn(topology).keys()];
  return (
    <div className="section">
      <Field label="Note">
        {(id) => (
          <TextInput
            id={id}
            shape="lines"
            placeholder={(node ?? edgeAt(topology, key)) ? 'A comment for people' : undefined}
            value={noteAt(topology, key) ?? ''}
            onCommit={(text, gesture) => dispatch(doc, setNote(key, text), { gesture, quiet: true })}
          />
        )}
      </Field>
      {node && frames.length > 0 && (
        <Field label="Frame">
          {(id) => (
            <TextInput
              id={id}
              value={node.frame ?? ''}
              suggestions={frames}
              onCommit={(title) => putInFrame(doc, [key], tidyTitle(title))}
            />
          )}
        </Field>
      )}
    </div>
  );
}

export function FoldedFrameFields({ title }: { readonly title: string }): ReactElement {
  const doc = useDocument();
  const members = useDocumentState(({ topology }) => framesIn(topology).get(title));
  return (
    <div className="section">
      <Field label="Name">
        {(id) => <TextInput id={id} value={title} onCommit={(to) => renameFrameTo(doc, title, to)} />}
      </Field>
      <p className="muted">
        {members
          ?.slice(0, 100)
          .map(({ name }) => name)
          .join(', ')}
      </p>
      <Button icon={Expand} onClick={() => toggleFold(doc, frameKey(title))}>
        Unfold
      </Button>
      <Button icon={Ungroup} onClick={() => removeFrame(doc, title)}>
        Remove the frame, and keep its nodes
      </Button>
    </div>
  );
}

/** For a document that is only read. */
export function NoteText({ elementKey }: { readonly elementKey: ElementKey }): ReactNode {
  const note = useDocumentState(({ topology }) => noteAt(topology, elementKey));
  return (
    note && (
      <Section title="Note">
        <p className="note-text">{note}</p>
      </Section>
    )
  );
}
