// In a config of its own, a generated part that was edited becomes the user's. In a mirror that would copy it into the
// source, so there the edit goes to what the part was generated from, or is refused.
import { openingOf, promptFileOf } from '../../../meaning/job';
import type { UntraceableEdit } from '../../../model/exchange';
import { objectIn, stringIn } from '../../../carried/json';
import { roleOf } from '../../../meaning/references';
import { asList, entryAt, textAt, withValue } from '../../../model/entries';
import { jsonSchemaFingerprint } from '../../../model/equal';
import { childAt } from '../../../model/json5/tree';
import { nodeNamed } from '../../../model/lookup';
import type { Edge, Entry, Topology, TopologyNode } from '../../../model/model';
import { lower } from '../carried/lower';
import { namesIn } from '../carried/names';
import type { Step } from '../config';
import type { BarnumDocument } from '../document';
import { HAND_OFF_HEADING, handOffOf } from '../generated/instructions';
import { planSteps } from '../generated/plan';
import { withoutHandOff } from '../generated/stamps';
import { ORIGINS } from './generated-parts';

/** Whether `text` has too few of the words of a generated part to be an edit of it. The part was deleted, and comes back. */
function isDeleted(part: string, text: string): boolean {
  const [words, left] = [part.split(/\s+/), new Set(text.split(/\s+/))];
  return words.filter((word) => left.has(word)).length < words.length / 3;
}

/** A hand-off ends in a full stop, after which the user may have typed on. */
function splitAtHandOff(
  text: string,
  step: Step,
  stamp: string,
  expected: string | undefined,
): [before: string, after: string] | undefined {
  const from = text.lastIndexOf(HAND_OFF_HEADING);
  if (from < 0) return isDeleted(expected ?? HAND_OFF_HEADING, text) ? [text, ''] : undefined;
  const lines = text.slice(from).split('\n', Number.parseInt(stamp));
  const lastLineAt = from + lines.join('\n').length - (lines.at(-1) ?? '').length;
  const stops = [...(lines.at(-1) ?? '').matchAll(/\./g)].map(({ index }) => lastLineAt + index + 1);
  const end =
    expected !== undefined && text.startsWith(expected, from)
      ? from + expected.length
      : stops.find((stop) => withoutHandOff(text.slice(0, stop), stamp, namesIn(step.carried)) !== undefined);
  return end === undefined ? undefined : [text.slice(0, from).trimEnd(), text.slice(end)];
}

/** What was typed after the hand-off continues the prompt's last sentence, but must not run into a list item or a heading. */
function withTail(prompt: string, tail: string): string {
  if (/^ *\n/.test(tail)) return prompt + tail;
  const lastLine = prompt.slice(prompt.lastIndexOf('\n') + 1);
  const endsInProse = /[.!?]$/.test(lastLine) && !/^\s*(?:[-*+]|#+|\d+[.)]) /.test(lastLine);
  return prompt + (endsInProse ? ' ' : '\n\n') + tail.trimStart();
}

/** What an edit of one step's instructions comes to. */
interface Retraced {
  readonly entries: readonly Entry[];
  readonly role?: readonly [key: string, text: string];
}

/** Each line of an opening that ends in a value of the source stands for that value. */
function retraceOpening(
  topology: Topology,
  node: TopologyNode,
  old: readonly string[],
  typed: readonly string[],
): Retraced | undefined {
  const role = node.kind === 'agent' ? roleOf(topology, node.name) : undefined;
  const values = [
    ...(role ? [{ entry: role, item: role.value, index: 0 }] : []),
    ...node.entries
      .filter(({ key }) => key !== 'prompt')
      .flatMap((entry) => asList(entry.value).map((item, index) => ({ entry, item, index }))),
  ];
  let result: Retraced = { entries: node.entries };
  for (const [number, line] of old.entries()) {
    const place = values.findIndex(({ item }) => item !== '' && line.replace(/^(?:Your role: |- )/, '') === item);
    const [source] = place < 0 ? [] : values.splice(place, 1);
    const edited = typed[number] ?? '';
    if (edited === line) continue;
    const label = line.slice(0, line.length - (source?.item.length ?? 0));
    if (!source || !edited.startsWith(label) || edited === label) return undefined;
    const [{ entry, index }, text] = [source, edited.slice(label.length)];
    const present = entryAt(result.entries, entry.key)?.value;
    const value = typeof present === 'object' ? present.with(index, text) : text;
    result =
      entry === role
        ? { ...result, role: [role.key, text] }
        : { ...result, entries: withValue(result.entries, [entry.key], value) };
  }
  return result;
}

/** Gives the reason if the edit cannot be traced. `own` is the source. */
function retraceInstructions(
  document: BarnumDocument,
  node: TopologyNode,
  step: Step,
  own: Topology,
): Retraced | string {
  const { topology, edits } = document;
  const claimed = edits.claimed.get(node.key);
  const prompts = node.entries.filter(({ key }) => key === 'prompt');
  const file = promptFileOf(prompts.slice(-1));
  const ownPrompts = nodeNamed(own, node.name)?.entries.filter(({ key }) => key === 'prompt') ?? [];
  const isNewPrompt = prompts.length > ownPrompts.length && (file !== undefined || node.kind !== 'agent');
  if (!isNewPrompt && !claimed?.opening && !claimed?.handOff) return node;
  const written = file !== undefined && prompts.length === 1 ? undefined : prompts[0];
  let text = typeof written?.value === 'string' ? written.value : '';
  const bare = { ...node, entries: node.entries.filter((entry) => entry !== written) };
  let result: Retraced = bare;

  let tail = '';
  if (typeof claimed?.handOff === 'string') {
    const parts = splitAtHandOff(text, step, claimed.handOff, handOffOf(planSteps(topology), node));
    if (!parts) return ORIGINS.handOff;
    [text, tail] = parts;
  }
  const opening = claimed?.opening === undefined ? undefined : openingOf(topology, bare);
  if (opening !== undefined) {
    const [old, lines] = [opening.split('\n'), text.split('\n')];
    const traced = retraceOpening(topology, bare, old, lines);
    if (!traced && !isDeleted(opening, text)) return ORIGINS.opening;
    if (traced) [result, text] = [traced, lines.slice(old.length).join('\n')];
  }
  if (claimed?.handOff ?? claimed?.opening) text = withTail(text, tail).trim();
  if (text === '') return result;
  if (file !== undefined) return `The prompt of "${node.name}" is the file ${file}. Write there, not beside it.`;
  // Only an agent has a prompt. What is said about any other node is its description.
  const isDescription = node.kind !== 'agent' && ownPrompts.length === 0;
  if (!isDescription) return { ...result, entries: [...result.entries, { key: 'prompt', value: text }] };
  const description = [textAt(result.entries, 'description'), text.trim()].filter(Boolean).join(' ');
  return { ...result, entries: withValue(result.entries, ['description'], description.replace(/\s*\n\s*/g, ' ')) };
}

/** A gate's step forwards to the step that it guards. Once nothing leads to the gate, that is no edge of the design. */
function withoutIdleForwarding({ steps, topology }: BarnumDocument): readonly Edge[] {
  const targets = new Map([...steps.values()].map(({ step }) => [step.name, stringIn(step.carried, 'forwardsTo')]));
  const forwards = ({ from, to }: Edge): boolean => targets.get(from) === to;
  const reached = new Set<string | undefined>(topology.edges.filter((edge) => !forwards(edge)).map(({ to }) => to));
  for (const name of reached) reached.add(targets.get(name ?? ''));
  return topology.edges.filter((edge) => !forwards(edge) || reached.has(edge.from));
}

/** The edges through a gate are those of the design, and would lose their conditions if they ended at the gate. */
function firstDivertedGate({ steps }: BarnumDocument): UntraceableEdit | undefined {
  const all = [...steps.values()];
  const names = new Set(all.map(({ step }) => step.name));
  const reached = new Set(all.flatMap(({ step }) => step.next));
  const found = all.find(({ step }) => {
    const guarded = stringIn(step.carried, 'forwardsTo');
    return guarded !== undefined && names.has(guarded) && reached.has(step.name) && !step.next.includes(guarded);
  });
  return found && { message: ORIGINS.forwarding, offset: (childAt(found.child.node, 'next') ?? found.child).from };
}

/** A search and replace of a field's name changes a generated schema along with what it is generated from. */
function firstEditedSchema({ steps, edits }: BarnumDocument, traced: Topology): UntraceableEdit | undefined {
  const claimed = [...steps].filter(([key]) => edits.claimed.get(key)?.value_schema !== undefined);
  const wanted = claimed.length > 0 ? lower(traced).steps : undefined;
  const [, found] =
    claimed.find(
      ([key, { step }]) => jsonSchemaFingerprint(step.schema) !== jsonSchemaFingerprint(wanted?.get(key)?.schema),
    ) ?? [];
  return (
    found && { message: ORIGINS.value_schema, offset: (childAt(found.child.node, 'value_schema') ?? found.child).from }
  );
}

/** The topology that an edited mirror means for its source, `own`. */
export function retrace(document: BarnumDocument, own: Topology): Topology | UntraceableEdit {
  const { topology, steps, edits } = document;
  let { sections } = topology;
  const nodes: TopologyNode[] = [];
  for (const node of topology.nodes) {
    const { step, child } = steps.get(node.key) ?? {};
    const at = (...path: string[]): number => (childAt(child?.node, ...path) ?? child)?.from ?? 0;
    const stamps = objectIn(step?.carried, 'generated');
    if (step?.carried?.starts ?? step?.carried?.copyOf) return { message: ORIGINS.step, offset: at() };
    if (stamps?.script && entryAt(node.entries, 'script'))
      return { message: ORIGINS.script, offset: at('action', 'script') };
    const traced: Retraced | string =
      step && (stamps?.opening ?? stamps?.handOff) ? retraceInstructions(document, node, step, own) : node;
    if (typeof traced === 'string') return { message: traced, offset: at('action', 'instructions', 'inline') };
    if (traced.role) sections = withValue(sections, ['roles', traced.role[0]], traced.role[1]);
    const inputSchema = edits.claimed.get(node.key)?.value_schema === undefined ? node.inputSchema : undefined;
    nodes.push({ ...node, entries: traced.entries, inputSchema });
  }
  const traced = { ...topology, nodes, sections, edges: withoutIdleForwarding(document) };
  return firstDivertedGate(document) ?? firstEditedSchema(document, traced) ?? traced;
}
