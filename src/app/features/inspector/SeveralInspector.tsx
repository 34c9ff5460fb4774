import { useState, type ReactElement } from 'react';
import { sharedRows } from '@core/commands/shared-fields';
import { entryAt } from '@core/model/entries';
import type { TopologyNode } from '@core/model/model';
import { Field, Section } from '../../ui/Field';
import { ActionButton } from '../../workspace/actions/ActionControls';
import { useDocumentState } from '../../workspace/hooks';
import { AddFieldMenu } from './AddFieldMenu';
import { labelFor } from './choices';
import { SharedControl } from './SharedControl';

/** The fields that the selected nodes have in common. A change goes to all of them, as one undo step. */
export function SeveralInspector({ nodes }: { readonly nodes: readonly TopologyNode[] }): ReactElement {
  const topology = useDocumentState((state) => state.topology);
  // The menu and the labels tell a field of a block from one of the node by its whole path.
  const rows = sharedRows(topology, nodes).map((row) => ({
    ...row,
    label: [...row.path.slice(0, -1).map(labelFor), row.label ?? labelFor(row.key)].join(': '),
  }));
  const inUse = rows
    .filter(
      ({ path, common }) => (common && path.length === 1) || nodes.some(({ entries }) => entryAt(entries, ...path)),
    )
    .map(({ id }) => id);
  /** A field that has been shown stays, so that it does not vanish while it is empty. */
  const [kept, setKept] = useState(inUse);
  const shownIds = new Set([...kept, ...inUse]);
  return (
    <>
      <div className="section">
        <div className="row">
          <ActionButton id="edit.duplicate" />
          <ActionButton id="edit.delete" />
        </div>
      </div>
      {rows.length > 0 && (
        <Section title="Shared fields">
          {[...shownIds]
            .flatMap((id) => rows.find((row) => row.id === id) ?? [])
            .map((row) => (
              <Field key={row.id} label={row.label} help={row.help}>
                {(id) => <SharedControl id={id} nodes={nodes} row={row} />}
              </Field>
            ))}
          <AddFieldMenu
            noun="field"
            rows={rows.filter(({ id }) => !shownIds.has(id)).map((row) => ({ ...row, key: row.id }))}
            onChoose={({ key }) => setKept([...shownIds, key])}
          />
        </Section>
      )}
    </>
  );
}
