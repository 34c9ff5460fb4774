import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useId, useState, type ReactElement } from 'react';
import { counted, naturalOrder } from '@core/base/text/wording';
import { sharedRows, sharedValue, type SharedRow } from '@core/commands/shared-fields';
import { asList } from '@core/model/entries';
import { nodeAt } from '@core/model/lookup';
import type { ElementKey, TopologyNode } from '@core/model/model';
import { secondsIn } from '@core/model/duration';
import { Dialog } from '../../ui/Dialog';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { select } from '../../workspace/selection';
import { labelFor } from './choices';
import { SharedControl } from './SharedControl';
import './agent-table.css';

const COLUMNS = ['model', 'tools', 'permissions', 'timeout', 'retry', 'options.timeout', 'options.max_retries'];
const NAME = 'name';

function sortText(node: TopologyNode, row: SharedRow | undefined): string {
  const text = row ? asList(sharedValue([node], row).value).join() : node.name;
  return row?.type === 'duration' ? String(secondsIn(text) ?? text) : text;
}

/** The order is worked out when a heading is pressed, so that a row does not jump away while it is being edited. */
interface Sorting {
  readonly column: string;
  readonly way: 'ascending' | 'descending';
  readonly keys: readonly ElementKey[];
}

export function AgentTable({ onClose }: { readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const isStale = useDocumentState((state) => state.reading.unreadable);
  const [sorting, setSorting] = useState<Sorting>();
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const tableId = useId();
  const inText = topology.nodes.filter(({ kind }) => kind === 'agent');
  const agents = [...new Set([...(sorting?.keys ?? []).flatMap((key) => nodeAt(topology, key) ?? []), ...inText])];
  const rows = sharedRows(topology, inText);
  const fields = COLUMNS.flatMap((id) => rows.find((row) => row.id === id) ?? []);
  const labelOf = (row: SharedRow): string => row.label ?? labelFor(row.key);
  // oxlint-disable-next-line react/incompatible-library -- the rule is for the React Compiler, which is not used here.
  const windowed = useVirtualizer({
    count: agents.length,
    getScrollElement: () => scroller,
    estimateSize: () => 41,
    overscan: 10,
  });
  const drawn = windowed.getVirtualItems();

  function sortBy(column: string, row?: SharedRow): void {
    const way = sorting?.column === column && sorting.way === 'ascending' ? 'descending' : 'ascending';
    const texts = inText.map((node) => ({ key: node.key, text: sortText(node, row) }));
    const compare = naturalOrder();
    const sorted = texts.toSorted((a, b) => compare(a.text, b.text) * (way === 'ascending' ? 1 : -1));
    setSorting({ column, way, keys: sorted.map(({ key }) => key) });
  }

  function heading(column: string, label: string, row?: SharedRow): ReactElement {
    const way = sorting?.column === column ? sorting.way : undefined;
    return (
      <th key={column} scope="col" aria-sort={way} data-column={column}>
        <button type="button" data-repeatable title={row?.help} onClick={() => sortBy(column, row)}>
          {label} {way && (way === 'ascending' ? <ArrowUp /> : <ArrowDown />)}
        </button>
      </th>
    );
  }

  function goTo(key: ElementKey): void {
    onClose();
    select(doc, [key]);
  }

  return (
    <Dialog
      title="All agents"
      description={`${counted(agents.length, 'agent')}. A change goes into the text at once.`}
      size="wide"
      editsDocument
      onClose={onClose}
    >
      <div className="agent-table" ref={setScroller}>
        <fieldset disabled={isStale}>
          <table aria-rowcount={agents.length + 1}>
            <thead>
              <tr>
                {heading(NAME, 'Name')}
                {fields.map((row) => heading(row.id, labelOf(row), row))}
              </tr>
            </thead>
            <tbody>
              <tr aria-hidden style={{ height: drawn[0]?.start ?? 0 }} />
              {drawn.flatMap(({ index }) =>
                agents.slice(index, index + 1).map((node) => (
                  <tr key={node.key} ref={windowed.measureElement} data-index={index} aria-rowindex={index + 2}>
                    <th scope="row">
                      <button type="button" onClick={() => goTo(node.key)}>
                        {node.name}
                      </button>
                    </th>
                    {fields.map((row) => (
                      <td key={row.id}>
                        <label className="visually-hidden" htmlFor={`${tableId}-${index}-${row.id}`}>
                          {labelOf(row)} of {node.name}
                        </label>
                        <SharedControl id={`${tableId}-${index}-${row.id}`} nodes={[node]} row={row} />
                      </td>
                    ))}
                  </tr>
                )),
              )}
              <tr aria-hidden style={{ height: windowed.getTotalSize() - (drawn.at(-1)?.end ?? 0) }} />
            </tbody>
          </table>
        </fieldset>
      </div>
    </Dialog>
  );
}
