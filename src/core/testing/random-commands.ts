import fc from 'fast-check';
import type { Command } from '../model/command';
import { anchorGate, connect, placeGateOnEdge, updateEdge } from '../commands/edges';
import { removeEntry, setField, setHeader } from '../commands/entries';
import { extractFragment, insertFragment } from '../commands/fragments';
import { addNode, removeElements, renameNode } from '../commands/nodes';
import { addFreeNote, renameFrame, setFrame, setNote } from '../commands/notes';
import { addSchema, attachSchema, removeSchema, renameSchema, updateSchema } from '../commands/schemas';
import { renameField } from '../commands/schema-renames';
import { withField, withFieldMoved, withoutField } from '../model/schema/edit';
import { allTargets, schemaIn } from '../model/schema/targets';
import { entryIds } from '../model/entries';
import { fieldsOf } from '../model/fields';
import { DOCUMENT, type Topology } from '../model/model';
import { nodeKindsOf } from '../model/vocabulary';

const NAMES = ['alpha', 'beta', 'Gamma_2', 'racer', 'delta-x', 'constructor'];
const TEXTS = ['plain', 'two words', 'a # b', 'say "hi" now', 'key: value', 'uses {x}', "it's", 'é ü', '[odd]', 'x,'];
const PROMPTS = ['One line.', '', '# Title\n\n  indented\nagent x {y}', 'Return {"a": 1}', 'a\n\n\nb'];
const NOTES = [
  'Why?',
  'TODO: two\n\n  lines',
  '--- no banner ---',
  'Frame: no frame',
  '*/ # // {x}',
  'alpha -> beta: no label',
  '\\',
  '',
];
const TYPES = [
  { type: 'string' },
  { type: 'integer' },
  { type: 'array' },
  { type: 'array', items: { type: 'number' } },
  { type: 'string', enum: ['yes', 'not sure'] },
  { type: 'string', enum: ['only'] },
  { enum: [1, 2] },
];

type Pick = <T>(items: readonly T[]) => T;

class NothingToPick extends Error {}

const someField = (topology: Topology, pick: Pick) => {
  const target = pick(allTargets(topology));
  return { target, name: pick(fieldsOf(schemaIn(topology, target))).name };
};

/** Each makes a command that suits the topology at hand. */
const MAKERS: Record<string, (topology: Topology, pick: Pick) => Command> = {
  addNode: (t, pick) => addNode(pick(nodeKindsOf(t.language))),
  renameNode: (t, pick) => renameNode(pick(t.nodes).key, pick(NAMES)),
  removeNode: (t, pick) => removeElements([pick(t.nodes).key]),
  removeEdges: (t, pick) => removeElements([pick(t.edges).key, pick(t.edges).key]),
  connect: (t, pick) => connect(pick(t.nodes).name, pick(t.nodes).name, pick([{}, { max: 2 }, { onError: '' }])),
  setWhen: (t, pick) =>
    updateEdge(pick(t.edges).key, { when: pick(['alpha.ok == yes', 'a.b == "x, y]"', 'a.n > 8', undefined]) }),
  setMax: (t, pick) => updateEdge(pick(t.edges).key, { max: pick([0, 3, undefined]) }),
  setError: (t, pick) => updateEdge(pick(t.edges).key, { onError: pick(['', 'Timeout', undefined]) }),
  setAttribute: (t, pick) => setField(pick(t.edges).key, [pick(['per', 'tolerance'])], pick(['2', undefined])),
  reconnect: (t, pick) => updateEdge(pick(t.edges).key, { [pick(['from', 'to'])]: pick(t.nodes).name }),
  placeGate: (t, pick) => placeGateOnEdge(pick(t.nodes.filter(({ kind }) => kind === 'gate')).key, pick(t.edges).key),
  anchorGate: (t, pick) => anchorGate(pick(t.nodes.filter(({ kind }) => kind === 'gate')).key, 'after', undefined),
  setText: (t, pick) => setField(pick(t.nodes).key, [pick(['model', 'description'])], pick(TEXTS)),
  setList: (t, pick) =>
    setField(
      pick(t.nodes).key,
      ['tools'],
      pick([[], ['Read'], ['Grep', 'Read', 'a, b]'], ['Bash("ls *")', 'x', 'y', 'Read']]),
    ),
  setPrompt: (t, pick) => setField(pick(t.nodes.filter(({ kind }) => kind === 'agent')).key, ['prompt'], pick(PROMPTS)),
  setNested: (t, pick) =>
    setField(
      pick(t.nodes).key,
      t.format === 'at' ? ['retry', 'max'] : ['options', 'max_retries'],
      pick(['2', undefined]),
    ),
  removeEntry: (t, pick) => {
    const node = pick(t.format === 'at' ? t.nodes : []);
    return removeEntry(node.key, [pick(entryIds(node.entries))]);
  },
  setSection: (t, pick) => setField(DOCUMENT, ['meta', pick(['version', 'description'])], pick([...TEXTS, undefined])),
  removeSection: (t, pick) => removeEntry(DOCUMENT, [pick(entryIds(t.sections))]),
  setHeader: (_, pick) => setHeader(pick([{ name: 'renamed' }, { patterns: [] }, { patterns: ['debate', 'fan-out'] }])),
  duplicate: (t, pick) => insertFragment(extractFragment(t, [pick(t.nodes).key, pick(t.nodes).key])),
  noteNode: (t, pick) => setNote(pick(t.nodes).key, pick(NOTES)),
  noteEdge: (t, pick) => setNote(pick(t.edges).key, pick(NOTES)),
  addFreeNote: (_, pick) => addFreeNote(pick(NOTES)),
  rewriteFreeNote: (t, pick) => setNote(pick(t.notes ?? []).key, pick(NOTES)),
  setFrame: (t, pick) => setFrame([pick(t.nodes).key, pick(t.nodes).key], pick([...TEXTS, undefined])),
  renameFrame: (t, pick) => renameFrame(pick(t.nodes.flatMap(({ frame }) => frame ?? [])), pick(TEXTS)),
  addSchema: (_, pick) => addSchema(pick(NAMES)),
  renameSchema: (t, pick) => renameSchema(pick(t.schemas).key, pick(NAMES)),
  removeSchema: (t, pick) => removeSchema(pick(t.schemas).key),
  attachSchema: (t, pick) => attachSchema(pick(t.nodes).key, pick([pick(t.schemas).name, undefined])),
  addField: (t, pick) => {
    const slot = pick(['outputs', 'outputSchema', 'inputSchema'] as const);
    const [target, name, type, required] = [
      pick([{ key: pick(t.nodes).key, slot }, ...allTargets(t)]),
      pick(NAMES),
      pick(TYPES),
      pick([true, false]),
    ];
    return updateSchema(target, (schema) => withField(schema, name, type, required));
  },
  changeField: (t, pick) => {
    const { target, name } = someField(t, pick);
    return updateSchema(
      target,
      pick([
        (s) => withoutField(s, name),
        (s) => withFieldMoved(s, name, 0),
        (s) => withField(s, name, TYPES[1], false),
      ]),
    );
  },
  renameField: (t, pick) => {
    const { target, name } = someField(t, pick);
    return renameField({ ...target, path: ['properties', name] }, pick(NAMES));
  },
};

/** A kind of command and the dice for its choices. */
export const commandPlan = fc.record({
  kind: fc.constantFrom(...Object.keys(MAKERS)),
  dice: fc.array(fc.nat(999), { minLength: 6, maxLength: 6 }),
});

/** Undefined when the topology has nothing for this kind of command to work on. */
export function commandFor(topology: Topology, { kind, dice }: { kind: string; dice: number[] }) {
  let thrown = 0;
  const pick: Pick = (items) => {
    if (items.length === 0) throw new NothingToPick();
    return items[dice[thrown++ % dice.length] % items.length];
  };
  try {
    return MAKERS[kind](topology, pick);
  } catch (error) {
    if (error instanceof NothingToPick) return undefined;
    throw error;
  }
}
