import { joinedSources, joinOf, quorumOf } from '../meaning/joins';
import { powersOf } from '../meaning/powers';
import { endingNodes, startingNodes } from '../meaning/start';
import { listAt, textAt } from '../model/entries';
import { nodeNamed } from '../model/lookup';
import type { Topology, TopologyNode } from '../model/model';
import { measureCard, type Flag } from './card-face';
import type { Badge, Card } from './diagram';

/** A whole path would reach over the edges that leave the card. */
const fileFlag = (path: string): Flag => ({
  role: 'note',
  text: path.slice(path.lastIndexOf('/') + 1),
  title: `Declared in ${path}`,
});

/** The model, or what says most about a node that has none. */
export function detailOf({ kind, entries }: TopologyNode): string | undefined {
  if (kind === 'group') return listAt(entries, 'members').join(', ') || undefined;
  const keys = kind === 'human' ? ['who', 'timeout'] : kind === 'gate' ? ['run'] : ['model', 'kind', 'script'];
  for (const key of keys) {
    const text = textAt(entries, key);
    if (text) return text;
  }
  return undefined;
}

const START: Flag = { role: 'start', text: 'Start', title: 'A run starts here' };
const END: Flag = { role: 'end', text: 'End', title: 'A run ends here' };

function joinFlag(topology: Topology, name: string): Flag | undefined {
  // Where steps choose their successors, one runs for each arrival and waits for no other.
  if (topology.language.can.chooseSuccessors || joinedSources(topology, name).length < 2) return undefined;
  const rule = joinOf(topology, name) ?? 'all';
  const quorum = quorumOf(rule);
  const awaited =
    quorum === undefined
      ? 'every branch that can still come'
      : quorum === 1
        ? 'the first branch'
        : `${quorum} branches`;
  return { role: 'join', text: rule, title: `It waits for ${awaited}` };
}

const WRITES: Badge = { icon: 'writes', text: 'Can write files' };
const RUNS: Badge = { icon: 'runs', text: 'Can run commands' };

function powerBadges(node: TopologyNode): Badge[] {
  // To run a command is what an action or a gate is for, and its shape says so.
  if (node.kind === 'action' || node.kind === 'gate') return [];
  const { writesFiles, runsCommands } = powersOf(node);
  return [...(writesFiles ? [WRITES] : []), ...(runsCommands ? [RUNS] : [])];
}

export function nodeCards(topology: Topology): Card[] {
  const [starts, ends] = [new Set(startingNodes(topology)), new Set(endingNodes(topology))];
  return topology.nodes.map((node): Card => {
    const { key, kind, name, file } = node;
    // The flow means the first of two nodes with one name.
    const isInFlow = nodeNamed(topology, name) === node;
    const flags = [
      isInFlow && starts.has(name) ? START : undefined,
      isInFlow ? joinFlag(topology, name) : undefined,
      isInFlow && ends.has(name) ? END : undefined,
      file === undefined ? undefined : fileFlag(file),
    ].filter((flag) => flag !== undefined);
    const [label, detail] = [topology.language.labels.kind(kind), detailOf(node)];
    // A gate's shape says what it is, and so does the name of the orchestrator.
    const words = [name.toLowerCase() === label.toLowerCase() && detail ? undefined : label, detail];
    const subtitle = kind === 'gate' ? undefined : words.filter(Boolean).join(' · ');
    const { nameRows, width, height } = measureCard(kind, name, subtitle, flags);
    return { key, kind, name, nameRows, subtitle, flags, badges: powerBadges(node), width, height };
  });
}
