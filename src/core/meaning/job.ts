import { entryAt, listAt, textAt } from '../model/entries';
import type { Entry, Topology, TopologyNode } from '../model/model';
import { roleOf } from './references';

/** The file that `prompt: "review.md"` names. That is no text to give to an agent. */
export function promptFileOf(entries: readonly Entry[]): string | undefined {
  const { value, quoted } = entryAt(entries, 'prompt') ?? {};
  return quoted && typeof value === 'string' && /^\S+\.(?:md|txt)$/i.test(value) ? value : undefined;
}

function jobOf({ kind, entries }: TopologyNode, isRouted: boolean): string[] {
  const listed = (key: string, lead: string): string[] => {
    const items = listAt(entries, key);
    return items.length > 0 ? [[lead, ...items.map((item) => `- ${item}`)].join('\n')] : [];
  };
  switch (kind) {
    case 'action':
      return [
        'carry out this action.',
        ...listed('source', 'Work from:'),
        ...listed('commands', 'Run, in this order:'),
      ];
    case 'gate':
      return [
        isRouted
          ? 'check the work in your task.'
          : textAt(entries, 'behavior') === 'advisory'
            ? 'check the work in your task. Report what fails, and pass it on either way.'
            : 'check the work in your task. If a check fails, return `[]` to stop this branch.',
        ...listed('run', 'Run:'),
        ...listed('checks', 'Check:'),
      ];
    case 'human':
      return ['put this to a person and wait for the answer. Do not decide for them.'];
    case 'group':
      return [
        'hold a discussion, speaking for each member in turn.',
        ...listed('members', 'Members:'),
        ...listed('max-rounds', 'The most rounds to hold:'),
        ...listed('termination', 'Stop when:'),
      ];
    default:
      return ['coordinate the workflow and decide what happens next.'];
  }
}

/** The paragraph before the prompt: an agent's role, or the job of a node that a model stands in for. */
export function openingOf(topology: Topology, node: TopologyNode, { isRouted = false } = {}): string | undefined {
  const description = textAt(node.entries, 'description');
  if (node.kind === 'agent') {
    const role = [roleOf(topology, node.name)?.value, topology.root && description].filter(Boolean).join('\n');
    const file = promptFileOf(node.entries);
    const job = file && `Your job: follow the instructions in the file ${file}.`;
    return [role && `Your role: ${role}`, job].filter(Boolean).join('\n') || undefined;
  }
  const [job, ...details] = jobOf(node, isRouted);
  return [`Your job: ${job}`, ...(description ? [description] : []), ...details].join('\n');
}
