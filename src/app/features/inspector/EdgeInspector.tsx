import type { ReactElement } from 'react';
import { updateEdge } from '@core/commands/edges';
import { isChosenByScript } from '@core/meaning/scripted-edges';
import type { Edge } from '@core/model/model';
import { rowsFor } from '@core/model/vocabulary';
import { moveEdgeEnd } from '../canvas/gestures';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Field, Section } from '../../ui/Field';
import { NameSelect } from '../../workspace/NameSelect';
import { TextInput } from '../../ui/TextInput';
import { ConditionBuilder } from './ConditionBuilder';
import { EntriesForm } from './EntriesForm';

function EndSelect({ edge, end }: { readonly edge: Edge; readonly end: 'from' | 'to' }): ReactElement {
  const doc = useDocument();
  const nodes = useDocumentState((state) => state.topology.nodes);
  const names = [...nodes.filter(({ kind }) => kind !== 'gate').map(({ name }) => name), edge[end]];
  return (
    <Field label={end === 'from' ? 'From' : 'To'}>
      {(id) => (
        <NameSelect id={id} names={names} value={edge[end]} onChoose={(name) => moveEdgeEnd(doc, edge, end, name)} />
      )}
    </Field>
  );
}

export function EdgeInspector({ edge }: { readonly edge: Edge }): ReactElement {
  const doc = useDocument();
  const language = useDocumentState((state) => state.topology.language);
  const { can, labels } = language;
  const isScripted = useDocumentState((state) => isChosenByScript(state.topology, edge));

  function setMax(text: string, gesture: string): string | undefined {
    if (!/^\d*$/.test(text.trim())) return 'Enter a whole number.';
    return dispatch(doc, updateEdge(edge.key, { max: text.trim() === '' ? undefined : Number(text) }), {
      gesture,
      quiet: true,
    });
  }

  const ends = (
    <div className="pair">
      <EndSelect edge={edge} end="from" />
      <EndSelect edge={edge} end="to" />
    </div>
  );
  if (isScripted)
    return (
      <div className="section">
        {ends}
        <p className="hint">
          The script of {edge.from} decides whether {edge.to} follows, and how often. This edge only allows it, so a
          condition or a bound belongs in the script.
        </p>
      </div>
    );
  return (
    <>
      <div className="section">{ends}</div>
      <ConditionBuilder edge={edge} />
      <Section title="Behaviour">
        <Field label="Loop bound (max)" help="The most times that the edge is taken.">
          {(id) => (
            <TextInput
              id={id}
              live
              inputMode="numeric"
              placeholder="No bound"
              value={String(edge.max ?? '')}
              onCommit={setMax}
            />
          )}
        </Field>
        {!can.boundLoops && edge.max !== undefined && (
          <p className="hint">The bound is stated in the instructions; {labels.tool} does not enforce it.</p>
        )}
        {(can.catchErrors || edge.onError !== undefined) && (
          <label className="row">
            <input
              type="checkbox"
              checked={edge.onError !== undefined}
              onChange={({ target }) =>
                dispatch(doc, updateEdge(edge.key, { onError: target.checked ? '' : undefined }))
              }
            />
            Taken only when {edge.from} fails
          </label>
        )}
        {edge.onError !== undefined && (
          <Field label="Error type">
            {(id) => (
              <TextInput
                id={id}
                live
                placeholder="Any error"
                value={edge.onError ?? ''}
                onCommit={(type, gesture) =>
                  dispatch(doc, updateEdge(edge.key, { onError: type.trim() }), { gesture, quiet: true })
                }
              />
            )}
          </Field>
        )}
        <EntriesForm owner={edge.key} rows={rowsFor(language, 'edge')} entries={edge.entries} noun="attribute" />
      </Section>
    </>
  );
}
