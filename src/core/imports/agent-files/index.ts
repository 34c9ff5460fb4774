import { deepEqual } from 'fast-equals';
import { isRefusal, refuse, type Refusal } from '../../model/command';
import { createKeys } from '../../model/keys';
import type { Entry, TopologyNode } from '../../model/model';
import { frontMatterOf } from '../front-matter';
import { uniqueNames } from '../names';
import { titleOf, type GivenFile, type Imported, type ImportNote, type ImportSource } from '../source';
import { entriesFor, isClaudeKey } from './fields';
import { settingsIn } from './settings';

interface Agent {
  readonly name: string;
  readonly entries: readonly Entry[];
  readonly notes: readonly ImportNote[];
}

const UNWIRED: ImportNote = {
  effect: 'changed',
  message:
    'An agent off the flow is valid only with "invocation: manual", so each has that until you connect it on the canvas.',
};

/** Skills, commands, issue templates and web pages have front matter too. */
function recognises({ path, text }: GivenFile): boolean {
  const lines = frontMatterOf(text)?.lines ?? [];
  const has = (key: RegExp): boolean => lines.some((line) => key.test(line));
  const isNamed = has(/^\s*name\s*:/) || /(?:^|\/)agents\/[^/]+$/.test(path);
  return (
    isNamed && has(/^\s*(?:description|tools|model)\s*:/) && !/(?:^|\/)(?:SKILL\.md$|commands\/[^/]+$)/i.test(path)
  );
}

function agentIn(file: GivenFile): Agent | Refusal {
  const { lines = [], end } = frontMatterOf(file.text) ?? {};
  if (end === undefined) return refuse(`${titleOf(file)} has no second line of "---" to end its settings.`);
  const settings = settingsIn(lines, isClaudeKey);
  const { entries, notes } = entriesFor(settings);
  const given = settings.findLast(({ key }) => key === 'name')?.value;
  const name = typeof given === 'string' && given !== '' ? given : file.path.replace(/^.*\/|\.md$/gi, '') || 'agent';
  const prompt = file.text
    .slice(end)
    .replace(/^\s*\n/, '')
    .trimEnd();
  return { name, entries: [...entries, ...(prompt ? [{ key: 'prompt', value: prompt }] : [])], notes };
}

function read(files: readonly GivenFile[]): Imported | Refusal {
  const [keys, takeName] = [createKeys(), uniqueNames()];
  const firsts = new Map<string, Agent & { path: string }>();
  const nodes: TopologyNode[] = [];
  const notes: ImportNote[] = [];
  for (const file of files) {
    const agent = agentIn(file);
    if (isRefusal(agent)) {
      notes.push({ effect: 'lost', message: agent.refusal });
      continue;
    }
    const first = firsts.get(agent.name);
    if (first && deepEqual(first.entries, agent.entries)) {
      notes.push({ effect: 'lost', message: `${file.path} is left out, since it repeats ${first.path}.` });
      continue;
    }
    if (!first) firsts.set(agent.name, { ...agent, path: file.path });
    const name = takeName(agent.name);
    const key = keys.node('agent', name);
    nodes.push({ key, kind: 'agent', name, entries: agent.entries });
    if (name !== agent.name)
      notes.push({ effect: 'changed', key, message: `${file.path} names it ${agent.name}, which is taken.` });
    notes.push(...agent.notes.map((note) => ({ ...note, key })));
  }
  if (nodes.length === 0) return refuse(notes[0]?.message ?? '');
  notes.push(UNWIRED);
  return { topology: { name: 'team', patterns: [], nodes, edges: [], schemas: [], sections: [] }, notes };
}

export const AGENT_FILES: ImportSource = { title: 'a Claude Code agent file', recognises, read };
