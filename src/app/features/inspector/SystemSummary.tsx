import { type ReactElement, type ReactNode } from 'react';
import { counted, listed } from '@core/base/text/wording';
import { summaryOf } from '@core/explore/summary';
import { Section } from '../../ui/Field';
import { KIND_ICONS } from '../../ui/icons';
import { LongList } from '../../ui/LongList';
import { useDocumentState } from '../../workspace/hooks';
import { NodeButton } from './NodeButton';

/** Past this many, the agents with no list of tools are counted and not named. */
const MOST_NAMED = 4;

interface NodeListProps {
  readonly label: string;
  readonly nodes: readonly { readonly name: string; readonly note?: string }[];
}

function NodeList({ label, nodes }: NodeListProps): ReactElement {
  const hasNotes = nodes.some(({ note }) => note);
  return (
    <LongList className={hasNotes ? 'boxed' : 'node-list boxed'} aria-label={label} items={nodes} rowHeight={28}>
      {({ name, note }) => (
        <li>
          <NodeButton name={name} note={note} />
        </li>
      )}
    </LongList>
  );
}

function unlistedInWords(names: readonly string[]): string {
  const who = names.length > MOST_NAMED ? counted(names.length, 'agent') : listed(names, 'and');
  return `${who} ${names.length > 1 ? 'have' : 'has'} no list of tools, and so may be able to do both.`;
}

/** What the design is for, how it starts, who is in it, and where it needs care. */
export function SystemSummary({ memberTools }: { readonly memberTools?: ReactNode }): ReactElement {
  const topology = useDocumentState((state) => state.topology);
  const { purpose, startsAt, waysIn, members, approvals, powerful, unlisted } = summaryOf(topology);
  const { labels } = topology.language;
  const counts = [...members].map(([kind, { length }]) => counted(length, labels.kind(kind).toLowerCase()));
  return (
    <>
      <div className="section summary-head">
        <h3>{topology.name ?? labels.document}</h3>
        {purpose && <p>{purpose}</p>}
        <p className="hint">
          {counts.length > 0
            ? `${listed(counts, 'and')}, with ${counted(topology.edges.length, 'edge')}.`
            : 'Nobody is in it yet.'}
        </p>
      </div>
      {counts.length > 0 && (
        <>
          <Section title="How it starts">
            <LongList className="boxed" aria-label="Ways in" items={waysIn} rowHeight={28}>
              {({ kind, name, note }) => {
                const Icon = KIND_ICONS[kind];
                return (
                  <li className="node-button" data-kind={kind}>
                    <Icon role="img" aria-hidden={false} aria-label={kind} /> {name}
                    <small className="muted">{note}</small>
                  </li>
                );
              }}
            </LongList>
            {startsAt.length > 0 ? (
              <NodeList label="Starts" nodes={startsAt.map((name) => ({ name, note: 'runs first' }))} />
            ) : (
              <p className="hint">Nothing says which {labels.node} runs first.</p>
            )}
          </Section>
          <Section title="Who is in it" tools={memberTools}>
            <NodeList label="Nodes" nodes={[...members.values()].flat()} />
          </Section>
          <Section title="Where people approve">
            {approvals.length > 0 ? (
              <NodeList label="Approvals" nodes={approvals} />
            ) : (
              <p className="hint">Nowhere: a run never waits for a person.</p>
            )}
          </Section>
          <Section title="What can write or run commands">
            {powerful.length > 0 && <NodeList label="Can write or run commands" nodes={powerful} />}
            {unlisted.length > 0 && <p className="hint">{unlistedInWords(unlisted)}</p>}
            {powerful.length + unlisted.length === 0 && <p className="hint">No listed tool is known to do either.</p>}
          </Section>
        </>
      )}
    </>
  );
}
