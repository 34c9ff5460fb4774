// The constraints that tie one field to another, or to the rest of the file. Those on a single value are in the vocabulary.
import { quoted } from '../../../base/text/wording';
import { listAt, textAt } from '../../../model/entries';
import { edgeAt, groupBy, nodeAt, nodeNamed } from '../../../model/lookup';
import type { TopologyNode } from '../../../model/model';
import { blocksOfKind, namesOf } from '../../../meaning/blocks';
import { groupCount } from '../../../checks/analysis/value-fault';
import { blockRule, type Constraint, type Fields } from './block-rule';

function decisionFault({ list, topology }: Fields): string | undefined {
  const claims = groupBy(
    blocksOfKind(topology, 'agent').flatMap(({ entries }) => [...new Set(listAt(entries, 'decides'))]),
    (decision) => decision,
  );
  const unheld = list('decisions').find((decision) => !claims.has(decision));
  const shared = [...claims].find(([, holders]) => holders.length > 1)?.[0];
  if (unheld !== undefined) return `lists the decision ${quoted(unheld)}, but no agent has it in "decides".`;
  return shared && `has more than one agent that decides ${quoted(shared)}. Give each decision one holder.`;
}

function custodyFault({ list, topology }: Fields): string | undefined {
  const kept = list('custodian-of');
  const store =
    kept.length > 0
      ? blocksOfKind(topology, 'store').find(
          ({ name = '', entries }) => kept.includes(name) && textAt(entries, 'type') !== 'brain',
        )
      : undefined;
  return store && `is custodian of "${store.name}", which is not of type brain.`;
}

function guardFault({ holder, topology }: Fields): string | undefined {
  const guards = listAt(holder.entries, 'guard');
  const known = guards.length > 0 ? [...namesOf(topology, 'hook'), ...namesOf(topology, 'gate')] : [];
  const unknown = guards.find((name) => !known.includes(name));
  return unknown && `is guarded by ${quoted(unknown)}, but no hook or gate has that name.`;
}

function talkFault({ text, topology }: Fields): string | false {
  const [, everyone, hub] =
    /^(?:(all)|hub\s+([\w-]+))\s*(?:\[message:?\s*(?:ticket|report|ask)\])?$/.exec(text('talk') ?? 'all') ?? [];
  if (hub === undefined)
    return (
      !everyone && 'has a "talk" that is neither all nor hub AGENT, with an optional [message: ticket, report or ask].'
    );
  return (
    textAt(nodeNamed(topology, hub)?.entries ?? [], 'runs') !== 'session' &&
    `talks through ${quoted(hub)}, which is no agent with runs: session.`
  );
}

const hasOutputSchema = (node: TopologyNode | undefined): boolean =>
  (node?.outputSchema ?? node?.outputRef) !== undefined;
const entryOf = ({ topology }: Fields): string | undefined => textAt(topology.sections, 'meta', 'entry');

const HOME_PATH = /(?<![\w./~-])(?:\/Users\/|\/home\/|[A-Za-z]:\\+Users\\+)[^/\\\s]+[/\\]/;

const homePath = (of: string, at: string): Constraint => ({
  code: 'V123',
  of,
  at,
  fault: ({ list }) =>
    list(at).some((command) => HOME_PATH.test(command)) &&
    "runs a path in one person's home folder, which works only on that machine.",
});

const wordsOf = (text: string | undefined): string[] =>
  text
    ?.toLowerCase()
    .split('|')
    .map((word) => word.trim()) ?? [];

export const conflictingFields = blockRule(
  {
    id: 'conflicting-fields',
    severity: 'error',
    summary: 'A field does not go with the other fields of its block, or with the rest of the file.',
  },
  [
    { code: 'V88', severity: 'warning', of: 'agent', at: 'custodian-of', ifSet: true, fault: custodyFault },
    {
      code: 'V101',
      of: 'agent',
      at: 'runs',
      ifSet: true,
      fault: ({ text }) =>
        text('independent') === 'true' &&
        text('runs') === 'inline' &&
        "is independent, so it cannot run inline, in its caller's context.",
      mend: ['subagent'],
    },
    { code: 'V105', of: 'edge', at: 'guard', fault: guardFault },
    {
      code: 'V106',
      of: 'gate',
      at: 'match',
      fault: ({ has }) => has('match') && !has('at') && 'has a "match", but no "at" to look for it in.',
      mend: [null],
    },
    {
      code: 'V111',
      of: 'action',
      at: 'unit-from',
      fault: ({ text }) =>
        !groupCount(text('unit-from') ?? '()') && 'needs a regular expression with a (group) in "unit-from".',
    },
    { code: 'V113', of: 'document', at: 'talk', fault: talkFault },
    {
      code: 'V113',
      of: 'agent',
      at: 'runs',
      ifSet: true,
      fault: ({ text, holder }) =>
        text('runs') === 'session' &&
        /[A-Z_]/.test(holder.name ?? '') &&
        'runs as a session, whose name has only a to z, digits and -.',
    },
    { code: 'V116', severity: 'warning', of: 'document', at: 'decisions', fault: decisionFault },
    {
      code: 'V119',
      severity: 'warning',
      of: 'agent',
      at: 'model',
      fault: ({ text, topology }) =>
        textAt(topology.sections, 'pin-models') === 'true' &&
        /^(opus|sonnet|haiku|fable)$/.test(text('model') ?? '') &&
        'names its model by an alias, but pin-models asks for an exact id.',
    },
    homePath('hook', 'run'),
    homePath('gate', 'run'),
    homePath('tool', 'script'),
    homePath('tool', 'command'),
    homePath('action', 'commands'),
    {
      code: 'V134',
      of: 'agent',
      at: 'runs',
      ifSet: true,
      fault: (fields) =>
        /^(inline|fork)$/.test(fields.text('runs') ?? '') &&
        entryOf(fields) === fields.holder.name &&
        'is the entry, so it must run as a subagent or a session.',
      mend: [null],
    },
    {
      code: 'V138',
      of: 'threat-model',
      at: 'untrusted',
      fault({ list, topology }) {
        const unknown = list('untrusted').find(
          (source) => source.startsWith('mcp:') && !namesOf(topology, 'server').includes(source.slice(4)),
        );
        return unknown && `names ${quoted(unknown)}, but no MCP server has that name.`;
      },
    },
    {
      code: 'V149',
      of: 'edge',
      at: 'finish',
      fault: (fields) =>
        fields.has('finish') &&
        edgeAt(fields.topology, fields.holder.key)?.to !== entryOf(fields) &&
        'finishes the run, so it must lead to the "entry" of the meta block.',
      mend: [null],
    },
    {
      code: 'V151',
      of: 'gate',
      at: 'before',
      fault: ({ text }) => /^write\s+"\s*"$/.test(text('before') ?? '') && 'comes before a write, but names no path.',
    },
    {
      code: 'V159',
      of: 'agent',
      at: 'output-into',
      ifSet: true,
      fault: ({ has, holder, topology }) =>
        has('output-into') &&
        !hasOutputSchema(nodeAt(topology, holder.key)) &&
        'writes its output into a record, which needs an output-schema.',
    },
    {
      code: 'V160',
      of: 'human',
      at: 'stop-word',
      fault: ({ text, has }) =>
        has('stop-word') &&
        (!has('word') ||
          wordsOf(text('stop-word')).some((word) => word === '' || wordsOf(text('word')).includes(word))) &&
        'needs a "word", and a "stop-word" that differs from it.',
    },
    {
      code: 'V161',
      of: 'agent',
      at: 'wall-time',
      ifSet: true,
      fault: (fields) =>
        fields.has('wall-time') &&
        entryOf(fields) !== fields.holder.name &&
        'has a "wall-time", which only the entry agent takes.',
      mend: [null],
    },
    {
      code: 'V163',
      of: 'agent',
      at: 'ask-reads',
      ifSet: true,
      fault({ list }) {
        const both = list('ask-reads').find((path) => list('never-reads').includes(path));
        return both && `has ${quoted(both)} in both "never-reads" and "ask-reads". Keep it in one.`;
      },
    },
  ],
);
