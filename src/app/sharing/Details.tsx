import { Fragment, type ReactElement, type ReactNode } from 'react';
import { asList } from '@core/topology/entries';
import { fieldsOf } from '@core/topology/fields';
import { member, type JsonSchema } from '@core/topology/json';
import { edgeAt, edgesFrom, edgesInto, nodeAt, nodeNamed } from '@core/topology/lookup';
import type { Edge, Entry, Topology, TopologyNode } from '@core/topology/model';
import { outputOf } from '@core/topology/outputs';
import { ProblemList } from '../problems/ProblemRow';
import { anchorAt } from '../store/elements';
import { select } from '../store/selection';
import { useDesigner } from '../store/state';
import { Section } from '../ui/Field';
import { KIND_ICONS, kindLabel } from '../ui/icons';
import { LongList } from '../ui/LongList';

function Facts({ entries }: { readonly entries: readonly Entry[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <LongList className="facts" items={entries} rowHeight={25}>
      {({ key, name, value, entries: inner }) => (
        <li data-wide={inner !== undefined || (value?.length ?? 0) > 60 || undefined}>
          <div className="muted">{name === undefined ? key : `${key} ${name}`}</div>
          <div className="fact-value">
            {asList(value).join(', ')}
            {inner && <Facts entries={inner} />}
          </div>
        </li>
      )}
    </LongList>
  );
}

/** A field with nothing but a type is given by that, any other as JSON. */
function SchemaFacts({ schema }: { readonly schema: JsonSchema }): ReactElement {
  const entries = fieldsOf(schema).map(({ name, schema: field, required }) => {
    const type = member(field, 'type');
    const value = typeof type === 'string' && Object.keys(field ?? {}).length === 1 ? type : JSON.stringify(field);
    return { key: required ? name : `${name}?`, value };
  });
  return entries.length > 0 ? <Facts entries={entries} /> : <pre className="shared-text">{JSON.stringify(schema)}</pre>;
}

function NodeButton({ name, note }: { readonly name: string; readonly note?: string }): ReactElement {
  const node = useDesigner((state) => nodeNamed(state.topology, name));
  const kind = node?.kind ?? 'missing';
  const Icon = KIND_ICONS[kind];
  return (
    <button
      type="button"
      className="node-button"
      data-kind={kind}
      onClick={() => select([node?.key ?? `missing:${name}`])}
    >
      <Icon /> <span>{name}</span> <code className="muted">{note}</code>
    </button>
  );
}

const termsOf = ({ when, max, onError }: Edge): string =>
  [when && `when ${when}`, max !== undefined && `max ${max}`, onError !== undefined && `on ${onError || 'error'}`]
    .filter(Boolean)
    .join(', ');

function NodeDetails({ topology, node }: { readonly topology: Topology; readonly node: TopologyNode }): ReactElement {
  const neighbours = [
    ['Comes from', edgesInto(topology, node.name), 'from'],
    ['Leads to', edgesFrom(topology, node.name), 'to'],
  ] as const;
  const schemas = [
    ['Takes', node.inputSchema],
    ['Gives', outputOf(topology, node)],
  ] as const;
  return (
    <>
      <Section title={node.name} tools={<span className="tag">{kindLabel(topology.format, node.kind)}</span>}>
        <Facts entries={node.entries} />
      </Section>
      {neighbours.map(([title, edges, end]) => (
        <Fragment key={title}>
          {edges.length > 0 && (
            <Section title={title}>
              <LongList aria-label={title} items={edges} rowHeight={28}>
                {(edge) => (
                  <li>
                    <NodeButton name={edge[end]} note={termsOf(edge)} />
                  </li>
                )}
              </LongList>
            </Section>
          )}
        </Fragment>
      ))}
      {schemas.map(([title, schema]) => (
        <Fragment key={title}>
          {schema !== undefined && (
            <Section title={title}>
              <SchemaFacts schema={schema} />
            </Section>
          )}
        </Fragment>
      ))}
    </>
  );
}

/** What the inspector holds, as text to read. */
export function Details(): ReactElement {
  const topology = useDesigner((state) => state.topology);
  const key = useDesigner((state) => state.selection[0] ?? '');
  const [node, edge] = [nodeAt(topology, anchorAt(key)?.gate ?? key), edgeAt(topology, key)];
  return (
    <div className="details" key={key}>
      {node && <NodeDetails topology={topology} node={node} />}
      {edge && (
        <Section title="Edge">
          <NodeButton name={edge.from} note="from" />
          <NodeButton name={edge.to} note="to" />
          <code>{termsOf(edge)}</code>
          <Facts entries={edge.entries} />
        </Section>
      )}
      {!node && !edge && (
        <Section title={topology.name ?? 'Workflow'}>
          <p className="hint">Select a node or an edge to read it.</p>
          <LongList className="node-list boxed" aria-label="Nodes" items={topology.nodes} rowHeight={28}>
            {({ name }) => (
              <li>
                <NodeButton name={name} />
              </li>
            )}
          </LongList>
          <Facts entries={topology.sections} />
        </Section>
      )}
      {key !== '' && <ProblemList elementKey={key} />}
    </div>
  );
}
