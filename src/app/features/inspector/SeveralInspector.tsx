import { useState, type ReactElement } from 'react';
import { counted } from '@core/base/text/wording';
import { sharedRows } from '@core/commands/shared-fields';
import { entryAt } from '@core/model/entries';
import { groupBy } from '@core/model/lookup';
import type { TopologyNode } from '@core/model/model';
import { Button } from '../../ui/Button';
import { Field, Section } from '../../ui/Field';
import { KIND_ICONS } from '../../ui/icons';
import { ActionButton, ActionIcon } from '../../workspace/actions/ActionControls';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { select } from '../../workspace/selection';
import { AddFieldMenu } from './AddFieldMenu';
import { labelFor } from './choices';
import { SharedControl } from './SharedControl';

/** The fields that the selected nodes have in common. A change goes to all of them, as one undo step. */
export function SeveralInspector({ nodes }: { readonly nodes: readonly TopologyNode[] }): ReactElement {
  const doc = useDocument();
  // Nodes of several kinds share few fields, so the selection can be narrowed to one kind.
  const byKind = [...groupBy(nodes, ({ kind }) => kind)];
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
          <span className="spacer" />
          <ActionIcon id="arrange.tidy" />
          <ActionIcon id="arrange.choose" />
        </div>
        {byKind.length > 1 && (
          <div className="row" style={{ flexWrap: 'wrap' }} role="group" aria-label="Select one kind">
            {byKind.map(([kind, own]) => (
              <Button
                key={kind}
                tone="quiet"
                icon={KIND_ICONS[kind]}
                onClick={() =>
                  select(
                    doc,
                    own.map(({ key }) => key),
                  )
                }
              >
                Only {counted(own.length, topology.language.labels.kind(kind).toLowerCase())}
              </Button>
            ))}
          </div>
        )}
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
