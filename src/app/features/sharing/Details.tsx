import { Fragment, type ReactElement } from 'react';
import { satelliteAt, tieAt, tiesOf } from '@core/diagram/layers';
import { edgeAt, edgesFrom, edgesInto, nodeAt } from '@core/model/lookup';
import type { Edge, Topology, TopologyNode } from '@core/model/model';
import { outputOf } from '@core/model/outputs';
import { Connections } from '../inspector/Connections';
import { TieEnds } from '../inspector/LayerInspector';
import { NodeButton } from '../inspector/NodeButton';
import { SystemSummary } from '../inspector/SystemSummary';
import { NoteText } from '../notes/NoteFields';
import { ProblemList } from '../problems/ProblemRow';
import { anchorAt } from '../../workspace/elements';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Section } from '../../ui/Field';
import { LongList } from '../../ui/LongList';
import { Facts, SchemaFacts } from './Facts';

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
      <Section title={node.name} tools={<span className="tag">{topology.language.labels.kind(node.kind)}</span>}>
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

const readFromTop = (details: HTMLElement | null): void => details?.parentElement?.scrollTo(0, 0);

/** What the inspector holds, as text to read. */
export function Details(): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const key = useDocumentState((state) => state.selection[0] ?? '');
  const [node, edge] = [nodeAt(topology, anchorAt(doc.state(), key)?.gate ?? key), edgeAt(topology, key)];
  const [satellite, tie] = [satelliteAt(topology, key), tieAt(topology, key)];
  return (
    <div key={key} ref={readFromTop}>
      <NoteText elementKey={key} />
      {node && <NodeDetails topology={topology} node={node} />}
      {edge && (
        <Section title="Edge">
          <NodeButton name={edge.from} note="from" />
          <NodeButton name={edge.to} note="to" />
          <code>{termsOf(edge)}</code>
          <Facts entries={edge.entries} />
        </Section>
      )}
      {satellite && (
        <Section title={satellite.name} tools={<span className="tag">{satellite.noun}</span>}>
          {satellite.block ? (
            <Facts entries={satellite.block.entries} />
          ) : (
            <code className="shared-text">{tiesOf(topology, key)[0]?.causes[0]?.text}</code>
          )}
        </Section>
      )}
      {tie && (
        <Section title="Connection">
          <TieEnds tie={tie} />
        </Section>
      )}
      <Connections card={node?.key ?? key} />
      {!node && !edge && !satellite && !tie && (
        <>
          <SystemSummary />
          {topology.sections.length > 0 && (
            <Section title={topology.language.labels.sections}>
              <Facts entries={topology.sections} />
            </Section>
          )}
        </>
      )}
      {key !== '' && <ProblemList elementKey={key} />}
    </div>
  );
}
