import { connect } from '../../../commands/edges';
import { renameInInstructions } from '../../../commands/instructions';
import { instructionLocator } from '../../../checks/locate-in-prompt';
import { linkPath, type Reading } from '../../../model/reading';
import { valueAt } from '../../../model/schema/json-path';
import { selfContained } from '../../../model/schema/references';
import { compileSchema } from '../../../model/schema/validator';
import { slice, type Span } from '../../../base/text/edit';
import { listed, quoted } from '../../../base/text/wording';
import { memoizeWeak } from '../../../base/memoize';
import { textAt } from '../../../model/entries';
import { kindMentions, type KindMention } from '../../../model/instructions';
import { member, type Json } from '../../../model/json';
import { edgesFrom, nodeNamed } from '../../../model/lookup';
import type { Topology, TopologyNode } from '../../../model/model';
import { fix } from '../../../checks/repairs';
import type { Problem, Rule } from '../../../checks/rule';
import { closest, didYouMean } from '../../../checks/guess';

const PLACEHOLDER = /^\s*$|\.\.\.|…|^<.*>$|^\$?\{.*\}$|^\$\w+$/;

interface Example extends KindMention {
  /** The task around it, if that is JSON. */
  readonly example?: Json;
}

interface Mention extends Example {
  readonly step: TopologyNode;
  readonly text: string;
}

function parsedExample(text: string, task: Span | undefined): Json | undefined {
  try {
    return task && (JSON.parse(slice(text, task)) as Json);
  } catch {
    return undefined;
  }
}

const examplesIn = (text: string): Example[] =>
  kindMentions(text).map(({ kind, from, to, inList, task }) => ({
    kind,
    from,
    to,
    inList,
    example: parsedExample(text, task),
  }));

// A step that an edit left alone is the same object, and many steps may link one file.
const inlineExamples = memoizeWeak(({ entries }: TopologyNode) => examplesIn(textAt(entries, 'prompt') ?? ''));
const linkedExamples = memoizeWeak<Reading, Map<string, Example[]>>(() => new Map());

/** The mentions that say what to return. Those of a step's own name outside a list describe what it receives. */
function* responsesIn(reading: Reading): Iterable<Mention> {
  const linked = linkedExamples(reading);
  for (const step of reading.topology.nodes) {
    const { promptLink, name } = step;
    const text = textAt(step.entries, 'prompt') ?? '';
    const examples = promptLink === undefined ? inlineExamples(step) : (linked.get(promptLink) ?? examplesIn(text));
    if (promptLink !== undefined) linked.set(promptLink, examples);
    for (const { kind, from, to, inList, example } of examples)
      if (inList || kind !== name) yield { kind, from, to, inList, example, step, text };
  }
}

const locatorsIn = memoizeWeak((reading: Reading) =>
  memoizeWeak(({ key, entries }: TopologyNode) => instructionLocator(reading, key, textAt(entries, 'prompt') ?? '')),
);

function problemAt(reading: Reading, mention: Mention, message: string): Problem {
  const { key, promptLink } = mention.step;
  const at = { key, path: ['prompt'] };
  if (promptLink === undefined) return { at, span: locatorsIn(reading)(mention.step)(mention), message };
  return { at, file: linkPath(promptLink), span: mention, message };
}

/** Keeps the search short when thousands of steps each have a finding. */
const MOST_EDGES_FOLLOWED = 500;

/** For each name further on from `step`, the step in its `next` at which the shortest way there begins. */
function waysOn(topology: Topology, step: string, next: readonly string[]): Map<string, string> {
  const ways = new Map(next.map((name) => [name, name]));
  ways.delete(step);
  let budget = MOST_EDGES_FOLLOWED;
  for (const [name, first] of ways) {
    for (const { to } of edgesFrom(topology, name)) {
      if (budget-- === 0) return ways;
      if (to !== step && !ways.has(to)) ways.set(to, first);
    }
  }
  return ways;
}

export const kindNotInNext: Rule = {
  id: 'kind-not-in-next',
  severity: 'warning',
  summary: 'Instructions, linked ones too, ask for a task whose `"kind"` is not in the step\'s `next`.',
  *check(topology, reading) {
    const reported = new Set<string>();
    const nextOf = memoizeWeak(({ name }: TopologyNode) => {
      const next = edgesFrom(topology, name).map(({ to }) => to);
      return { next, isNext: new Set(next) };
    });
    const waysOf = memoizeWeak((step: TopologyNode) => waysOn(topology, step.name, nextOf(step).next));
    for (const mention of responsesIn(reading)) {
      const { step, kind } = mention;
      const { next, isNext } = nextOf(step);
      const exists = nodeNamed(topology, kind) !== undefined;
      if (isNext.has(kind) || (!exists && (PLACEHOLDER.test(kind) || kind.includes('|')))) continue;
      if (reported.has(`${step.key} ${kind}`)) continue;
      reported.add(`${step.key} ${kind}`);
      const near = exists ? undefined : closest(kind, next);
      const between = exists ? waysOf(step).get(kind) : undefined;
      const meant = between ?? near ?? (next.length === 1 ? next[0] : undefined);
      const allowed = next.length > 0 ? `may hand over only to ${listed(next.map(quoted), 'or')}` : 'has no next steps';
      const message = `The instructions ask for a task of kind ${quoted(kind)}, but ${quoted(step.name)} ${allowed}. Barnum would refuse that response.`;
      const add = exists ? fix(`Add ${quoted(kind)} to "next"`, connect(step.name, kind)) : undefined;
      const ask =
        meant === undefined
          ? undefined
          : fix(`Ask for ${quoted(meant)} instead`, renameInInstructions(kind, meant, step));
      yield {
        ...problemAt(reading, mention, message + didYouMean(near)),
        // The step that is asked for lies further on, so a new edge to it would bypass the step between.
        fixes: between === undefined ? [add, ask] : [ask, add],
      };
    }
  },
};

export const badExample: Rule = {
  id: 'bad-example',
  severity: 'warning',
  summary: "An example response in the instructions fails its target's schema. One that is not JSON is left alone.",
  *check(topology, reading, timeLimit) {
    const schemaOf = memoizeWeak(({ inputSchema = true }: TopologyNode) =>
      compileSchema(selfContained(topology, inputSchema)),
    );
    for (const mention of responsesIn(reading)) {
      const target = nodeNamed(topology, mention.kind);
      const { example } = mention;
      if (!target || example === undefined) continue;
      const value = member(example, 'value');
      if (value === undefined) {
        if (mention.inList)
          yield problemAt(
            reading,
            mention,
            `The example task for ${quoted(target.name)} has no "value", so Barnum would refuse it.`,
          );
        continue;
      }
      const schema = schemaOf(target);
      if (schema.errors.length > 0) continue;
      const faults = schema.mayRunLong && timeLimit ? timeLimit(() => schema.validate(value)) : schema.validate(value);
      if (!faults) {
        const message = `Testing the example for ${quoted(target.name)} took too long: a pattern in that step's schema may backtrack for ever. Later examples were not tested.`;
        yield problemAt(reading, mention, message);
        return;
      }
      const isFilledIn = (part: Json | undefined): boolean =>
        typeof part !== 'string' || part === '' || !PLACEHOLDER.test(part);
      const error = faults.find(({ path }) => isFilledIn(valueAt(value, path)));
      if (error)
        yield problemAt(
          reading,
          mention,
          `The example for ${quoted(target.name)} does not fit that step's schema. ${error.message}`,
        );
    }
  },
};
