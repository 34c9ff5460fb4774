import { Trash2 } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useState, type ReactElement } from 'react';
import { describeTarget, type SchemaTarget } from '@core/model/schema/targets';
import { conditionsOn, usersOfSchema, type Use } from '@core/model/schema/usage';
import { edgesInto, nodeAt, schemaAt } from '@core/model/lookup';
import type { Topology } from '@core/model/model';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { isHeldBack, useDraftAt } from './draft-store';
import { deleteSchema } from './named';
import { SchemaForm } from './SchemaForm';
import { SchemaList } from './SchemaList';
import { SchemaName } from './SchemaName';
import { closeStudio, openStudio, VIEW_NAMES, type View } from './studio-state';
import { TextView } from './TextView';
import { Uses } from './Uses';
import { ValueTester } from './ValueTester';
import './studio.css';

/** At phone width, one of these is shown at a time. */
const PANES = [
  ['list', 'Schemas'],
  ['edit', 'Edit'],
  ['try', 'Try'],
] as const;

function usesOf(topology: Topology, target: SchemaTarget): Use[] {
  const named = schemaAt(topology, target.key);
  const node = nodeAt(topology, target.key);
  const senders = node && target.slot === 'inputSchema' ? edgesInto(topology, node.name) : [];
  return [
    ...(named ? usersOfSchema(topology, named.name) : []),
    ...senders.map(({ key, from, to }) => ({ key, label: `what ${from} hands to ${to}` })),
    ...conditionsOn(topology, { ...target, path: [] }),
  ];
}

function ViewTab({ target, view }: { readonly target: SchemaTarget; readonly view: View }): ReactElement {
  const draft = useDraftAt(view === 'form' ? undefined : { ...target, view });
  return (
    <Tabs.Trigger value={view}>
      {VIEW_NAMES[view]}
      {isHeldBack(draft) && (
        <span className="tag" data-severity="warning">
          draft
        </span>
      )}
    </Tabs.Trigger>
  );
}

function Editor({ target, view }: { readonly target: SchemaTarget; readonly view: View }): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const named = schemaAt(topology, target.key);
  const link = target.slot === 'inputSchema' ? nodeAt(topology, target.key)?.inputLink : undefined;
  const views: View[] = topology.language.can.nameSchemas ? ['form', 'json', 'dsl'] : ['form', 'json'];
  const id = `${target.slot} ${target.key}`;
  return (
    <Tabs.Root className="studio-main" value={view} onValueChange={(next) => openStudio(doc, target, next as View)}>
      <div className="studio-title">
        {named ? (
          <>
            <SchemaName named={named} />
            <IconButton icon={Trash2} label="Remove schema" onClick={() => deleteSchema(doc, named)} />
          </>
        ) : (
          <h3 className="ellipsis">{describeTarget(topology, target)}</h3>
        )}
        {link !== undefined && <span className="tag ellipsis">in {link}</span>}
      </div>
      <div className="studio-tabs">
        <Tabs.List className="tabs" aria-label="View">
          {views.map((one) => (
            <ViewTab key={one} target={target} view={one} />
          ))}
        </Tabs.List>
      </div>
      <Tabs.Content className="studio-view" data-view={view} value={view} tabIndex={-1}>
        {view === 'form' ? (
          <SchemaForm key={id} target={target} showRoot />
        ) : (
          <TextView key={`${view} ${id}`} place={{ ...target, view }} />
        )}
      </Tabs.Content>
    </Tabs.Root>
  );
}

export function Studio({ target, view }: { readonly target: SchemaTarget; readonly view: View }): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const uses = usesOf(topology, target);
  const [pane, setPane] = useState<(typeof PANES)[number][0]>('edit');
  return (
    <Dialog title="Schema studio" size="large" editsDocument onClose={() => closeStudio(doc)}>
      <div className="studio-panes" role="group" aria-label="Pane">
        {PANES.map(([id, label]) => (
          <Button key={id} tone="quiet" aria-pressed={pane === id} onClick={() => setPane(id)}>
            {label}
          </Button>
        ))}
      </div>
      <div className="studio" data-pane={pane}>
        <SchemaList current={target} view={view} onChoose={() => setPane('edit')} />
        <Editor target={target} view={view} />
        <aside className="studio-side">
          <ValueTester target={target} />
          <section className="studio-uses">
            <h3>Used by</h3>
            {uses.length > 0 ? (
              <Uses uses={uses} label="Used by" />
            ) : (
              <p className="hint">Nothing else depends on it.</p>
            )}
          </section>
        </aside>
      </div>
    </Dialog>
  );
}
