import { memoizeWeak } from '../base/memoize';
import { scheduleInWords } from '../diagram/layers/schedule-words';
import { blocksOfKind } from '../meaning/blocks';
import { powersOf } from '../meaning/powers';
import { startingNodes } from '../meaning/start';
import { textAt } from '../model/entries';
import { edgesFrom, groupBy } from '../model/lookup';
import type { NodeKind, Topology, TopologyNode } from '../model/model';

/** A name, and a few words about it. */
export interface Mention {
  readonly name: string;
  readonly note: string;
}

/** A trigger, a timed job or an interface. */
export interface WayIn extends Mention {
  readonly kind: 'trigger' | 'schedule' | 'interface';
}

/** What someone who has never seen a design asks first. */
export interface SystemSummary {
  readonly purpose: string | undefined;
  readonly startsAt: readonly string[];
  readonly waysIn: readonly WayIn[];
  readonly members: ReadonlyMap<NodeKind, readonly TopologyNode[]>;
  readonly approvals: readonly Mention[];
  /** The nodes that can write files or run commands. */
  readonly powerful: readonly Mention[];
  /** The agents that have no list of tools, and so may be able to do either. */
  readonly unlisted: readonly string[];
}

function waysIn(topology: Topology): WayIn[] {
  const each = (block: string, kind: WayIn['kind'], describe: (field: (key: string) => string) => string): WayIn[] =>
    blocksOfKind(topology, block).map(({ name = '', entries }) => ({
      kind,
      name,
      note: describe((key) => textAt(entries, key) ?? ''),
    }));
  return [
    ...each('command', 'trigger', (field) => field('pattern')),
    ...each('job', 'schedule', (field) =>
      field('enabled') === 'false' ? 'switched off' : scheduleInWords(field('cron'), field('every')),
    ),
    ...each('interface', 'interface', (field) => field('type')).filter(({ name }) => name !== ''),
  ];
}

function approvalAt(topology: Topology, { name, entries }: TopologyNode): Mention {
  const next = [...new Set(edgesFrom(topology, name).map(({ to }) => to))];
  const onTimeout = textAt(entries, 'on-timeout');
  const isPassedOver = onTimeout !== undefined && onTimeout !== 'halt';
  const notes = [next.length > 0 && `before ${next.join(', ')}`, isPassedOver && `on timeout: ${onTimeout}`];
  return { name, note: notes.filter(Boolean).join('; ') };
}

function powersInWords(node: TopologyNode): Mention[] {
  const { writesFiles, runsCommands } = powersOf(node);
  const note = [writesFiles && 'writes files', runsCommands && 'runs commands'].filter(Boolean).join(', ');
  return note === '' ? [] : [{ name: node.name, note }];
}

export const summaryOf = memoizeWeak((topology: Topology): SystemSummary => {
  const { nodes, sections } = topology;
  const members = groupBy(nodes, ({ kind }) => kind);
  return {
    purpose: textAt(sections, 'meta', 'description'),
    startsAt: startingNodes(topology),
    waysIn: waysIn(topology),
    members,
    approvals: (members.get('human') ?? []).map((human) => approvalAt(topology, human)),
    powerful: nodes.flatMap(powersInWords),
    unlisted: nodes.filter((node) => powersOf(node).hasUnlistedTools).map(({ name }) => name),
  };
});
