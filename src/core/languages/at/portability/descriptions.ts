import type { TextEdit } from '../../../base/text/edit';
import { roleOf } from '../../../meaning/references/roles';
import { entryAt, textAt } from '../../../model/entries';
import type { Topology, TopologyNode } from '../../../model/model';
import type { Reading } from '../../../model/reading';
import { prepend } from '../lint/edits';
import { asAtReading } from '../read';
import { styleOf } from '../write/style';

const MOST_CHARACTERS = 160;

/** Claude Code picks an agent by its description. The compiler takes a role instead, and gives none to a manual agent. */
export const lacksDescription = (topology: Topology, { kind, name, entries }: TopologyNode): boolean =>
  kind === 'agent' &&
  !entryAt(entries, 'description') &&
  textAt(entries, 'invocation') !== 'manual' &&
  !roleOf(topology, name);

/** The first sentence of an agent's prompt, without the marks that a compiler would take for structure. */
function descriptionFromPrompt({ entries }: TopologyNode): string | undefined {
  const prompt = entryAt(entries, 'prompt')?.quoted ? '' : (textAt(entries, 'prompt') ?? '');
  const paragraph = prompt
    .replace(/^\s*#.*$/gm, '')
    .trim()
    .split(/\n\s*\n/, 1)
    .join('');
  const words = paragraph
    .slice(0, 4 * MOST_CHARACTERS)
    .replace(/[{}[\]"#`*\\]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  const sentence = /^.*?[.!?](?= |$)/.exec(words)?.[0] ?? words;
  if (sentence.length <= MOST_CHARACTERS) return sentence || undefined;
  return `${Array.from(sentence).slice(0, MOST_CHARACTERS).join('').replace(/ \S*$/, '')}…`;
}

export const suppliedDescription = (node: TopologyNode): string =>
  descriptionFromPrompt(node) ?? 'One of the agents of this topology.';

/** An edit to the text alone, since writing the node anew would respell its schemas. None for an included agent. */
export function describingEdit(reading: Reading, node: TopologyNode): TextEdit | undefined {
  const { binding } = asAtReading(reading);
  const body = node.file === undefined ? binding.blocks.get(node.key)?.body : undefined;
  return body && prepend(binding.text, body, `description: "${suppliedDescription(node)}"`, styleOf(binding).unit);
}

/** A config that went by way of portable output comes back as it was. */
export function withoutSuppliedDescription(node: TopologyNode): TopologyNode {
  const description = node.kind === 'agent' ? textAt(node.entries, 'description') : undefined;
  if (description === undefined || description !== suppliedDescription(node)) return node;
  return { ...node, entries: node.entries.filter(({ key }) => key !== 'description') };
}
