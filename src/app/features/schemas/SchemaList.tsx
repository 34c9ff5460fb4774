import { Braces, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { allTargets, sameTarget, slotKeyword, type SchemaTarget } from '@core/model/schema/targets';
import { nodeAt, schemaAt } from '@core/model/lookup';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { KIND_ICONS } from '../../ui/icons';
import { LongList } from '../../ui/LongList';
import { createSchema } from './named';
import { openStudio, type View } from './studio-state';

interface SchemaListProps {
  readonly current: SchemaTarget;
  readonly view: View;
  readonly onChoose: () => void;
}

export function SchemaList({ current, view, onChoose }: SchemaListProps): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const targets = allTargets(topology);
  // A slot that is still empty is listed only while it is open.
  if (!targets.some((target) => sameTarget(target, current))) targets.push(current);
  return (
    <nav className="studio-list" aria-label="Schemas">
      <LongList items={targets} rowHeight={36} current={targets.findIndex((target) => sameTarget(target, current))}>
        {(target) => {
          const node = nodeAt(topology, target.key);
          const Icon = node ? KIND_ICONS[node.kind] : Braces;
          return (
            <li>
              <button
                type="button"
                aria-current={sameTarget(target, current)}
                onClick={() => {
                  openStudio(doc, target, view);
                  onChoose();
                }}
              >
                <Icon />
                <span className="ellipsis">
                  {node?.name ?? schemaAt(topology, target.key)?.name}
                  {target.slot && <small>{slotKeyword(topology, target.slot)}</small>}
                </span>
              </button>
            </li>
          );
        }}
      </LongList>
      {topology.language.can.nameSchemas && (
        <Button
          tone="quiet"
          icon={Plus}
          onClick={() => {
            createSchema(doc, 'result', { open: true });
            onChoose();
          }}
        >
          New schema
        </Button>
      )}
    </nav>
  );
}
