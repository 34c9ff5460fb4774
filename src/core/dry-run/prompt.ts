import { openingOf } from '../languages/barnum/generated/instructions';
import { printJson } from '../model/schema/json-text';
import { entryAt, listAt, textAt } from '../model/entries';
import type { Json } from '../model/json';
import { edgesFrom, nodeNamed } from '../model/lookup';
import type { Topology } from '../model/model';
import { outputSchema } from '../languages/at/run/output';
import type { Turn } from './attempt';
import { optionOf } from '../languages/barnum/run/engine';

export interface PromptPart {
  readonly title: string;
  readonly text: string;
  /** `document` is the user's own text, word for word. `tool` stands for what the real tool adds, in our words. */
  readonly origin: 'document' | 'tool';
  readonly isCode?: boolean;
}

const own = (title: string, text: string | undefined, isCode = false): PromptPart[] =>
  text ? [{ title, text, origin: 'document', isCode }] : [];
const added = (title: string, text: string): PromptPart => ({ title, text, origin: 'tool' });
const data = (title: string, value: Json): PromptPart => ({
  title,
  text: printJson(value),
  origin: 'tool',
  isCode: true,
});

function barnumPrompt(topology: Topology, { node, value }: Turn): PromptPart[] {
  const task = data(textAt(node.entries, 'pre') === undefined ? 'Task' : 'Task, before the pre hook changes it', {
    kind: node.name,
    value,
  });
  if (node.kind === 'action')
    return [...own('Script, which is not run here', textAt(node.entries, 'script'), true), task];
  const timeout = optionOf(topology, node, 'timeout');
  const next = [...new Set(edgesFrom(topology, node.name).map(({ to }) => to))];
  const handOffs = next.map((name) => {
    const schema = nodeNamed(topology, name)?.inputSchema;
    return schema === undefined
      ? added(`A task for ${name}`, 'Its value may be anything.')
      : data(`The value of a task for ${name}`, schema);
  });
  return [
    added(
      'Setting',
      `You are at the step ${node.name}. Nothing from earlier tasks is known to you.${timeout ? ` You have ${timeout} seconds.` : ''}`,
    ),
    ...own('Instructions', textAt(node.entries, 'prompt')),
    added(
      'What to return',
      next.length > 0
        ? 'A JSON array of tasks, each with a "kind" and a "value". It may be empty.'
        : 'No step follows this one, so return [].',
    ),
    ...handOffs,
    task,
  ];
}

function atPrompt(topology: Topology, { node, speaksFor, value }: Turn): PromptPart[] {
  const { entries } = node;
  const script = listAt(entries, node.kind === 'gate' ? 'run' : 'commands').join('\n');
  const opening = script ? undefined : openingOf(topology, node);
  const files = (key: string, title: string): PromptPart[] => own(title, listAt(entries, key).join('\n'), true);
  const schema = outputSchema(topology, speaksFor);
  const isPath = entryAt(entries, 'prompt')?.quoted === true;
  return [
    ...(opening ? [added('Setting', opening)] : []),
    ...own(isPath ? 'Prompt file, which is not opened here' : 'Prompt', textAt(entries, 'prompt'), isPath),
    ...own('Script, which is not run here', script, true),
    ...files('reads', 'Files to read'),
    ...files('writes', 'Files to write'),
    data('Input', value),
    ...(schema === undefined ? [] : [data('The output must fit', schema)]),
  ];
}

/** What the agent whose turn it is would be given. */
export const promptFor = (topology: Topology, turn: Turn): PromptPart[] =>
  topology.format === 'barnum' ? barnumPrompt(topology, turn) : atPrompt(topology, turn);
