import { ArrowRight, Plus, Split } from 'lucide-react';
import { useId, useState, type ReactElement } from 'react';
import { canChooseBranch, chooseBranch } from '@core/commands/branching';
import { isNumeric, quotesValues, testableFields, type TestableField } from '@core/commands/conditions';
import { removeElements } from '@core/commands/nodes';
import { isHandOff } from '@core/meaning/anchors';
import { subjectOf } from '@core/meaning/edge-conditions';
import { emptyTable, routesFrom, type Route, type RouteTable } from '@core/meaning/routes';
import { keepingSelection } from '@core/model/command';
import { parseTypedNumber } from '@core/model/condition';
import type { TopologyNode } from '@core/model/model';
import { Button, IconButton } from '../../ui/Button';
import { Section } from '../../ui/Field';
import { LongList } from '../../ui/LongList';
import { NameSelect } from '../../workspace/NameSelect';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { select } from '../../workspace/selection';
import { showAddPicker } from '../canvas/AddPicker';
import { routeTo } from '../canvas/gestures';
import './routes.css';

interface RowProps {
  readonly from: string;
  readonly route: Route;
  /** What to call having no edge. */
  readonly none: string;
}

function RouteRow({ from, route, none }: RowProps): ReactElement {
  const doc = useDocument();
  const id = useId();
  const nodes = useDocumentState((state) => state.topology.nodes);
  const { words, edge, when } = route;
  const targets = nodes.filter(({ kind }) => kind !== 'gate' && kind !== 'orchestrator').map(({ name }) => name);

  function choose(name: string): void {
    if (name !== '') routeTo(doc, from, name, route);
    else if (edge) dispatch(doc, keepingSelection(removeElements([edge.key])));
  }

  return (
    <li className="route" data-empty={!edge || undefined}>
      {edge ? (
        <button type="button" data-tip="Show this edge" onClick={() => select(doc, [edge.key])}>
          {words}
        </button>
      ) : (
        <span>{words}</span>
      )}
      <ArrowRight />
      {edge || when !== undefined ? (
        <div>
          <label className="visually-hidden" htmlFor={id}>
            Target of {words}
          </label>
          <NameSelect id={id} names={targets} value={edge?.to ?? ''} none={none} onChoose={choose} />
        </div>
      ) : (
        <span className="hint" title="No single condition takes just these values.">
          {none}
        </span>
      )}
      {!edge && when !== undefined && (
        <IconButton
          icon={Plus}
          label={`New node for ${words}`}
          onClick={() => showAddPicker(doc, { joint: { after: [from], when } })}
        />
      )}
    </li>
  );
}

function Table({
  from,
  table: { subject, routes },
  goesOnOtherwise,
}: {
  readonly from: string;
  /** Other edges take the work on, whatever this field holds. */
  readonly goesOnOtherwise?: boolean;
  readonly table: RouteTable;
}): ReactElement {
  return (
    <div role="group" aria-label={subject || 'Other edges'}>
      {subject !== '' && <h4 className="route-subject">{subject}</h4>}
      <LongList className="boxed" items={routes} rowHeight={32}>
        {(route) => <RouteRow from={from} route={route} none={goesOnOtherwise ? 'Other edges only' : 'Nowhere'} />}
      </LongList>
    </div>
  );
}

/** The other fields can be tested in an edge's own form. */
const MOST_OFFERED = 4;

/** Where each value of the node's output leads. A value that leads nowhere is an empty row to fill. */
export function Routes({ node }: { readonly node: TopologyNode }): ReactElement | null {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  /** The fields whose rows are shown although no edge tests them. */
  const [opened, setOpened] = useState<readonly string[]>([]);
  const [threshold, setThreshold] = useState('0');
  const from = node.name;
  const { tables, others } = routesFrom(topology, from);
  const own = testableFields(topology, { key: node.key, from, to: from, entries: [] }).filter(
    (field) => field.node === from && (field.values || isNumeric(field)),
  );
  const untested = own.filter((field) => !tables.some(({ subject }) => subject === subjectOf(field)));
  const isOpened = (field: TestableField): boolean =>
    opened.includes(subjectOf(field)) ||
    (tables.length + others.length === 0 && field === own.find(({ values }) => values));
  const value = parseTypedNumber(threshold) ?? '';
  const fresh = untested.filter(isOpened).filter(({ values }) => values || typeof value === 'number');
  const shown = [
    ...tables,
    ...fresh.map((field) =>
      emptyTable({ ...field, operator: '==', value, quoted: quotesValues(topology, field) }, field.values),
    ),
  ].toSorted((a, b) => a.subject.localeCompare(b.subject));
  const whole = tables.filter(({ routes }) => routes.every(({ edge }) => edge));
  const isAlwaysLeft = others.some(({ edge }) => edge && isHandOff(edge) && edge.when === undefined);
  if (tables.length + others.length + own.length === 0) return null;
  return (
    <Section title="Routes">
      {/* A table that has been used stays, so that it does not vanish when its last row is emptied. */}
      {shown.map((table) => (
        <div key={table.subject} onFocus={() => setOpened([...new Set([...opened, table.subject])])}>
          <Table from={from} table={table} goesOnOtherwise={isAlwaysLeft || whole.some((other) => other !== table)} />
        </div>
      ))}
      {untested.some((field) => isOpened(field) && !field.values) && (
        <label className="row route-threshold">
          Split at
          <input
            className="input"
            inputMode="decimal"
            data-own-undo
            value={threshold}
            onChange={({ target }) => setThreshold(target.value)}
          />
        </label>
      )}
      {others.length > 0 && <Table from={from} table={{ subject: '', routes: others }} />}
      {canChooseBranch(topology, node) && (
        <Button tone="quiet" className="add" icon={Split} onClick={() => dispatch(doc, chooseBranch(node.key))}>
          Let it choose one branch
        </Button>
      )}
      {untested
        .filter((field) => !isOpened(field))
        .slice(0, MOST_OFFERED)
        .map((field) => (
          <Button
            key={subjectOf(field)}
            tone="quiet"
            className="add"
            icon={Plus}
            onClick={() => setOpened([...opened, subjectOf(field)])}
          >
            Route on {field.path.join('.')}
          </Button>
        ))}
    </Section>
  );
}
