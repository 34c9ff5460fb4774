import { openingOf, promptFileOf } from '../../../meaning/job';
import { textAt } from '../../../model/entries';
import { member, type Json, type JsonObject } from '../../../model/json';
import { nodeNamed } from '../../../model/lookup';
import type { Edge, ElementKey, Topology, TopologyNode } from '../../../model/model';
import { encodeEdgeAttributes, encodeOutputs, encodeRemarks } from '../../../carried/elements';
import { encodeUnlessEmpty } from '../../../carried/entries';
import { CARRIED_VERSION, defined, stringIn, unlessEmpty } from '../../../carried/json';
import { ROOT_OPTIONS, STEP_OPTIONS, type Settings, type Step } from '../config';
import { HAND_OFF_HEADING, handOffOf, OPENING_LABEL } from '../generated/instructions';
import { isHandOff } from '../../../meaning/anchors';
import { commandsOf, exitsOf, firstHop, planSteps, type Plan } from '../generated/plan';
import { stepNamer } from '../generated/extra-steps';
import { commandScript } from '../generated/script';
import { joinInstructions, paragraphStamp, schemaStamp, scriptStamp, stepStamp } from '../generated/stamps';
import { generatedValueSchema, namedDefinitions, withDefinitions } from '../generated/value-schema';
import { Fields } from './fields';
import { NO_HAND_EDITS, START_STEP, type HandEdits } from './hand-edits';
import { namesIn } from './names';
import { spareSchemasByStep, topologyRecord } from './topology-record';

export interface LoweredConfig {
  readonly settings: Settings;
  readonly steps: ReadonlyMap<ElementKey, Step>;
  /** In a folder export, what its routing script follows. */
  readonly routes?: JsonObject;
}

/** A part of a step, with the stamps of what was generated for it. */
type Stamped<T> = T & { readonly stamps?: JsonObject };

function edgeRecord(plan: Plan, edge: Edge): JsonObject {
  const via = unlessEmpty(plan.gatesOn(edge).map(({ name }) => name));
  const undeclared = !isHandOff(edge) && !nodeNamed(plan.topology, edge.to) ? true : undefined;
  return defined({ to: edge.to, via, undeclared, ...encodeEdgeAttributes(edge) });
}

/** Edges that are always taken share one `next` entry for each step; a chosen edge is an entry of its own. */
function nextOf(plan: Plan, exits: readonly Edge[]): string[] {
  const shared = new Set<string>();
  return exits.filter(isHandOff).flatMap((edge) => {
    const hop = firstHop(plan, edge);
    if (!edge.chosen && shared.has(hop)) return [];
    if (!edge.chosen) shared.add(hop);
    return [hop];
  });
}

type Job = Pick<Step, 'kind' | 'script' | 'instructions' | 'instructionsLink'>;

function jobOf(plan: Plan, node: TopologyNode, fields: Fields, context: JobContext): Stamped<Job> {
  const { next, names, claimed } = context;
  const own = node.kind === 'agent' || node.promptLink !== undefined ? undefined : fields.text('script');
  if (own !== undefined) return { kind: 'Command', script: own };
  const commands = commandsOf(plan, node);
  if (commands) {
    const isGate = node.kind === 'gate';
    const advisory = isGate && textAt(node.entries, 'behavior') === 'advisory';
    const script = commandScript(commands, commands.length > 0 ? next : [], { forwardsValue: isGate, advisory });
    return { kind: 'Command', script, stamps: { script: scriptStamp(script, names) } };
  }
  const prompt = promptFileOf(node.entries) === undefined ? fields.text('prompt') : undefined;
  if (node.promptLink !== undefined) return { kind: 'Pool', instructions: prompt, instructionsLink: node.promptLink };
  // A prompt that came back from Barnum with an edited part in it must not get that part a second time.
  const opening = claimed?.opening || OPENING_LABEL.test(prompt ?? '') ? undefined : openingOf(plan.topology, node);
  const handOff = claimed?.handOff || prompt?.includes(HAND_OFF_HEADING) ? undefined : handOffOf(plan, node);
  const stamps = defined({
    opening: opening && paragraphStamp(opening, []),
    handOff: handOff && paragraphStamp(handOff, names),
  });
  return { kind: 'Pool', instructions: joinInstructions(opening, prompt, handOff), stamps };
}

interface JobContext {
  readonly next: readonly string[];
  readonly names: readonly string[];
  readonly claimed?: JsonObject;
}

function schemaOf(
  plan: Plan,
  node: TopologyNode,
  isRoot: boolean,
  isClaimed: boolean,
): Stamped<Pick<Step, 'schema' | 'schemaLink'>> {
  if (node.inputLink !== undefined) return { schema: node.inputSchema, schemaLink: node.inputLink };
  if (node.inputSchema !== undefined) {
    const definitions = namedDefinitions(plan.topology, node.inputSchema);
    const stamps = Object.fromEntries(Object.entries(definitions).map(([name, schema]) => [name, schemaStamp(schema)]));
    return { schema: withDefinitions(node.inputSchema, definitions), stamps: defined({ $defs: unlessEmpty(stamps) }) };
  }
  const schema = isClaimed ? undefined : generatedValueSchema(plan, node, isRoot);
  return schema === undefined ? {} : { schema, stamps: { value_schema: schemaStamp(schema) } };
}

const versioned = (carried: JsonObject): JsonObject | undefined =>
  unlessEmpty(carried) && { version: CARRIED_VERSION, ...carried };

function lowerNode(plan: Plan, node: TopologyNode, isRoot: boolean, edits: HandEdits): Step {
  const { topology } = plan;
  const exits = exitsOf(plan, node);
  const { forwardsTo, copyOf } = plan.gatePlacement(node) ?? {};
  const checkedFirst = unlessEmpty(plan.gatesBeforeStart(node).map(({ name }) => name));
  const checkedLast = unlessEmpty(plan.gatesAfterEnd(node).map(({ name }) => name));
  const onlyStep = forwardsTo ?? checkedLast?.[0];
  const next = onlyStep === undefined ? nextOf(plan, exits) : [onlyStep];
  const isPlain = (record: JsonObject): boolean => record.chosen === true && Object.keys(record).length === 2;
  const isStillOrphan = (record: Json): boolean => {
    const to = stringIn(record, 'to') ?? '';
    if (member(record, 'onError') !== undefined) return !nodeNamed(topology, to);
    return !namesIn({ edges: [record] }).some((name) => next.includes(name));
  };
  const edges = [
    ...exits.map((edge) => edgeRecord(plan, edge)).filter((record) => !isPlain(record)),
    ...(edits.orphans.get(node.key) ?? []).filter(isStillOrphan),
  ];
  const links = defined({ forwardsTo, edges: unlessEmpty(edges), checkedFirst, checkedLast });

  const fields = new Fields(node.entries);
  const claimed = edits.claimed.get(node.key);
  const { stamps: jobStamps, ...job } = jobOf(plan, node, fields, { next, names: namesIn(links), claimed });
  const { stamps: schemaStamps, ...schema } = schemaOf(plan, node, isRoot, claimed?.value_schema !== undefined);
  const hooks = { pre: fields.text('pre'), post: fields.text('post'), finally: fields.text('finally') };
  const { options, restated } = fields.restate(fields.options(STEP_OPTIONS));
  const carried = defined({
    name: topology.root && node.name,
    kind: node.kind === (job.kind === 'Pool' ? 'agent' : 'action') ? undefined : node.kind,
    fields: encodeUnlessEmpty(fields.rest),
    restated,
    ...encodeRemarks(node),
    ...encodeOutputs(node),
    ...links,
    generated: unlessEmpty({ ...claimed, ...jobStamps, ...schemaStamps }),
  });
  const step = {
    name: node.name,
    ...job,
    ...schema,
    hooks,
    options,
    next,
    carried: versioned(carried),
    residue: node.residue,
  };
  return copyOf === undefined ? step : carrying(step, { copyOf, copied: stepStamp(step, namesIn(links)) });
}

function startStep(topology: Topology, roots: readonly string[]): Step {
  const name = stepNamer(topology)('start');
  const script = commandScript([], roots, { forwardsValue: true });
  const carried = { version: CARRIED_VERSION, starts: roots, generated: { script: scriptStamp(script, roots) } };
  return { name, kind: 'Command', script, hooks: {}, next: roots, carried };
}

const carrying = (step: Step, data: JsonObject): Step => ({
  ...step,
  carried: { version: CARRIED_VERSION, ...step.carried, ...data },
});

/** Says a topology in Barnum's terms: what Barnum has words for, what is generated to do the job, and the rest carried. */
export function lower(topology: Topology, edits: HandEdits = NO_HAND_EDITS): LoweredConfig {
  const plan = planSteps(topology);
  const roots = new Set([
    ...plan.roots,
    ...plan.steps.flatMap((node) => plan.gatesBeforeStart(node)).map(({ name }) => name),
  ]);
  const fields = new Fields(topology.sections);
  const [$schema, own, options] = [fields.text('$schema'), fields.text('entrypoint'), fields.options(ROOT_OPTIONS)];
  const generates = own === undefined && edits.droppedEntrypoint === undefined;

  const steps = new Map<ElementKey, Step>();
  if (generates && plan.roots.length > 1) steps.set(START_STEP, startStep(topology, plan.firstSteps));
  const generated = generates ? (steps.get(START_STEP)?.name ?? plan.firstSteps[0]) : undefined;
  for (const node of plan.steps) steps.set(node.key, lowerNode(plan, node, roots.has(node.name), edits));
  const entrypoint = own ?? generated;

  const record = topologyRecord(
    plan,
    fields.rest,
    own === undefined ? (generated ?? edits.droppedEntrypoint) : undefined,
  );
  if (unlessEmpty(record)) {
    const all = [...steps];
    const [key, holder] = all.find(([candidate]) => candidate === edits.holder) ??
      all.find(([, step]) => step.name === entrypoint) ??
      all[0] ?? [START_STEP, startStep(topology, [])];
    steps.set(key, carrying(holder, { topology: record }));
    for (const [user, spareSchemas] of spareSchemasByStep(plan, key)) {
      const step = steps.get(user);
      if (step) steps.set(user, carrying(step, { spareSchemas }));
    }
  }
  return { settings: { $schema, entrypoint, options, residue: topology.residue }, steps };
}
