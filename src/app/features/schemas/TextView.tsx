import { PencilLine } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { CodeEditor } from '../editor/CodeEditor';
import type { Marker } from '../editor/marker';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { SchemaDraft, SchemaTextPlace } from '../../workspace/kept-drafts';
import { Button } from '../../ui/Button';
import { isHeldBack, setDraft, useDraftAt } from './draft-store';
import { applyDraft, documentText, isBehind, typeDraft } from './drafts';
import { SCHEMA_MODEL } from '../editor/json-schema-help';

const OPTIONS = { quickSuggestions: { other: true, strings: true }, fixedOverflowWidgets: true };

function DraftNotice({ draft }: { readonly draft: SchemaDraft }): ReactElement {
  const doc = useDocument();
  const isMerging = useDocumentState(({ reading }) => isBehind(reading, draft));
  const reasons = [
    ...(draft.clashes ?? []).map((part) => `It would replace a newer change to ${part}.`),
    ...(draft.faults ?? []).map(({ message }) => message),
    ...(draft.breaks ?? []).map(({ label }) => `It would break ${label}.`),
  ];
  return (
    <div className="callout draft-notice" data-severity="warning" role="status">
      <PencilLine />
      <div className="spacer">
        <strong>This draft is not in the file yet.</strong>
        {reasons.slice(0, 3).map((reason) => (
          <p key={reason}>{reason}</p>
        ))}
        {reasons.length > 3 && <p>And {reasons.length - 3} more.</p>}
        {isMerging && draft.base !== undefined && (
          <p>The schema has changed since you began. Your edits will be merged with that.</p>
        )}
      </div>
      {draft.isOptional && <Button onClick={() => void applyDraft(doc, draft, true)}>Apply anyway</Button>}
      <Button onClick={() => setDraft(doc, draft, undefined)}>Discard</Button>
    </div>
  );
}

export function TextView({ place }: { readonly place: SchemaTextPlace }): ReactElement {
  const doc = useDocument();
  const { view } = place;
  const inDocument = useDocumentState((state) => documentText(state.reading, place));
  const typed = useDraftAt(place);
  const draft = typed && (typed.appliedAs ?? inDocument) === inDocument ? typed : undefined;
  const faults = draft?.faults;
  const markers = useMemo(() => (faults ?? []).map((fault): Marker => ({ ...fault, severity: 'error' })), [faults]);

  const text = draft?.text ?? inDocument;
  if (text === undefined)
    return <p className="empty">This schema has no block in this file yet. Add a field in the form first.</p>;
  return (
    <>
      <div className="studio-editor" data-own-undo onBlur={() => void applyDraft(doc, place)}>
        <CodeEditor
          path={view === 'json' ? SCHEMA_MODEL : 'schema-studio/fields.at'}
          language={view === 'json' ? 'json' : 'at-fragment'}
          hasOwnUndo
          label={view === 'json' ? 'JSON Schema text' : 'Schema in the DSL'}
          text={text}
          markers={markers}
          options={OPTIONS}
          onChange={(next) => {
            typeDraft(doc, place, next);
          }}
        />
      </div>
      {draft && isHeldBack(draft) && <DraftNotice draft={draft} />}
    </>
  );
}
