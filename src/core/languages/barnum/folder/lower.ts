import { openingOf, promptFileOf } from '../../../meaning/job';
import { shellQuote } from '../../../base/text/shell';
import { encodeEdgeAttributes, encodeOutputs, encodeRemarks } from '../../../carried/elements';
import { encodeUnlessEmpty } from '../../../carried/entries';
import { hashOf } from '../../../carried/hash';
import { CARRIED_VERSION, defined, unlessEmpty } from '../../../carried/json';
import { errorHandler, isRetryable, triesOf } from '../../../meaning/failure';
import type { Json, JsonObject } from '../../../model/json';
import { nodeNamed } from '../../../model/lookup';
import type { ElementKey, Topology, TopologyNode } from '../../../model/model';
import { outputOf } from '../../../model/outputs';
import { Fields } from '../carried/fields';
import { START_STEP } from '../carried/hand-edits';
import type { LoweredConfig } from '../carried/lower';
import { topologyRecord } from '../carried/topology-record';
import { ROOT_OPTIONS, STEP_OPTIONS, type Step } from '../config';
import { extraStepKey } from '../generated/extra-steps';
import { HAND_OFF_HEADING, OPENING_LABEL } from '../generated/instructions';
import { joinInstructions, paragraphStamp, schemaStamp } from '../generated/stamps';
import { namedDefinitions, withDefinitions } from '../generated/value-schema';
import { replyInstructions } from './instructions';
import { planFolder, secondsOf, type FolderPlan } from './plan';
import { routesOf, SCRIPT_FILE } from './routes';

export interface LoweredFolder extends LoweredConfig {
  readonly routes: JsonObject;
}

export const jsonStamp = (value: Json | undefined): string => hashOf(JSON.stringify(value) ?? '');

const callScript = (...words: readonly string[]): string =>
  ['node', SCRIPT_FILE, ...words.map((word) => shellQuote(word))].join(' ');
const DO_NOTHING = "echo '[]'";

const FAILURE_SCHEMA = {
  type: 'object',
  required: ['message'],
  properties: { message: { type: 'string' }, error: { type: 'string' } },
};

/** Hands out file names that are safe on every system, and differ in more than their letter case. */
function fileNamer(folder: string, ending: string): (name: string) => string {
  const given = new Set<string>();
  return (name) => {
    const stem = name
      .replace(/[^\w-]+/g, '_')
      .replace(/^(?:con|prn|aux|nul|com\d|lpt\d|)$/i, '$&_')
      .slice(0, 80);
    let free = stem;
    for (let count = 2; given.has(free.toLowerCase()); count++) free = `${stem}-${count}`;
    given.add(free.toLowerCase());
    return `${folder}/${free}${ending}`;
  };
}

/** Barnum logs a script as it starts it, so the comment is how a waiting run says what to do. */
function askScript({ name }: TopologyNode): string {
  const hint = `WAITING FOR A PERSON. Run: ${callScript('approve', name)}   or: ${callScript('refuse', name)}`;
  return `exec ${callScript('ask')} # ${hint.replace(/\p{Cc}/gu, ' ')}`;
}

/** Barnum does the retrying, and the script keeps count beside it. */
function optionsOf(plan: FolderPlan, node: TopologyNode): JsonObject | undefined {
  const retries = Math.min(triesOf(node) - 1, 2 ** 31);
  return unlessEmpty(
    defined({
      timeout: plan.jobOf(node).by === 'agent' ? secondsOf(node) : undefined,
      max_retries: retries || undefined,
      retry_on_timeout: isRetryable(node, 'Timeout') && undefined,
      retry_on_invalid_response: isRetryable(node, 'InvalidOutput') && undefined,
    }),
  );
}

type Action = Pick<Step, 'kind' | 'instructions' | 'instructionsLink' | 'script'> & { readonly stamps: JsonObject };

function poolAction(plan: FolderPlan, node: TopologyNode, fields: Fields, link: string): Action {
  const prompt = promptFileOf(node.entries) === undefined ? fields.text('prompt') : undefined;
  // A linked file that is missing is not replaced.
  if (node.promptLink !== undefined && prompt === undefined)
    return { kind: 'Pool', instructionsLink: node.promptLink, stamps: {} };
  const opening = OPENING_LABEL.test(prompt ?? '') ? undefined : openingOf(plan.topology, node, { isRouted: true });
  const handOff = prompt?.includes(HAND_OFF_HEADING) ? undefined : replyInstructions(plan, node);
  return {
    kind: 'Pool',
    instructions: `${joinInstructions(opening, prompt, handOff)}\n`,
    instructionsLink: link,
    stamps: defined({
      opening: opening && paragraphStamp(opening, []),
      handOff: handOff && paragraphStamp(handOff, []),
    }),
  };
}

function nodeStep(plan: FolderPlan, node: TopologyNode, instructionsFile: (name: string) => string): Step {
  const { by, commands, repliesFor } = plan.jobOf(node);
  const fields = new Fields(node.entries);
  const script = by === 'person' ? askScript(node) : callScript('run', ...commands);
  const { stamps, ...action }: Action =
    by === 'agent'
      ? poolAction(plan, node, fields, instructionsFile(node.name))
      : { kind: 'Command', script: fields.text('script') ?? script, stamps: { script: jsonStamp(script) } };
  const [pre, post, options] = [
    by === 'agent' ? callScript('pre') : undefined,
    callScript('post'),
    optionsOf(plan, node),
  ];
  const replies = repliesFor.flatMap((speaker) => plan.outputSteps.get(speaker) ?? []);
  // A part that was edited by hand has become a field of the node, and is put back as it is.
  const own = {
    hooks: { pre: fields.text('pre') ?? pre, post: fields.text('post') ?? post, finally: fields.text('finally') },
    options: fields.options(STEP_OPTIONS) ?? options,
  };
  return {
    name: node.name,
    ...action,
    ...own,
    next: [...(replies.length > 0 ? replies : plan.successorsOf(node)), plan.failedStepOf(node)],
    carried: defined({
      version: CARRIED_VERSION,
      kind: node.kind === (by === 'agent' ? 'agent' : 'action') ? undefined : node.kind,
      fields: encodeUnlessEmpty(fields.rest),
      inputSchema: node.inputSchema,
      ...encodeOutputs(node),
      ...encodeRemarks(node),
      generated: defined({
        ...stamps,
        pre: pre && jsonStamp(pre),
        post: jsonStamp(post),
        options: options && jsonStamp(options),
      }),
    }),
    residue: node.residue,
  };
}

function extraStep(name: string, next: readonly string[], parts: Partial<Step> = {}): Step {
  const carried = { version: CARRIED_VERSION, extra: true, ...parts.carried };
  return { name, kind: 'Command', script: DO_NOTHING, hooks: {}, next, ...parts, carried };
}

function outputStep(plan: FolderPlan, node: TopologyNode, name: string, schemaFile: (name: string) => string): Step {
  const output = outputOf(plan.topology, node);
  if (output === undefined) return extraStep(name, plan.successorsOf(node));
  const schema = withDefinitions(output, namedDefinitions(plan.topology, output, true));
  const carried = { outputOf: node.name, generated: { value_schema: schemaStamp(schema) } };
  return extraStep(name, plan.successorsOf(node), { schema, schemaLink: schemaFile(node.name), carried });
}

/** The step that a run begins with. It carries all that belongs to no node, and the edges in their order. */
function startStep(plan: FolderPlan, sections: Fields, routes: JsonObject): Step {
  const { topology, extras } = plan;
  const absent = topology.nodes.filter((node) => nodeNamed(topology, node.name) !== node);
  const edges = topology.edges.map((edge) => ({ from: edge.from, to: edge.to, ...encodeEdgeAttributes(edge) }));
  const record = defined({
    ...topologyRecord({ topology, absent }, sections.rest, extras.start),
    edges: unlessEmpty(edges),
  });
  const carried = { routes: jsonStamp(routes), topology: record };
  return extraStep(extras.start, [extras.dispatch], { script: callScript('start'), carried });
}

/** Says a design as the steps of a folder export, and the routes by which its script takes the decisions. */
export function lowerFolder(topology: Topology): LoweredFolder {
  const plan = planFolder(topology);
  const { extras } = plan;
  const routes = routesOf(plan);
  const sections = new Fields(topology.sections);
  const [$schema, options] = [sections.text('$schema'), sections.options(ROOT_OPTIONS)];
  const [instructionsFile, schemaFile] = [fileNamer('instructions', '.md'), fileNamer('schemas', '.json')];
  const failure = { schema: FAILURE_SCHEMA, schemaLink: schemaFile(extras.failed) };
  const handler = [errorHandler(topology) ?? ''].filter((name) => nodeNamed(topology, name));
  const post = callScript('post');

  const steps = new Map<ElementKey, Step>([[START_STEP, startStep(plan, sections, routes)]]);
  const addExtra = (step: Step): void => void steps.set(extraStepKey(step.name), step);
  const first = [...plan.successorsOf(), ...(extras.skip === undefined ? [] : [extras.skip])];
  addExtra(extraStep(extras.dispatch, first, { hooks: { post, finally: callScript('finally') } }));
  for (const node of plan.nodes) {
    const [output, failed] = [plan.outputSteps.get(node), plan.failedStepOf(node)];
    steps.set(node.key, nodeStep(plan, node, instructionsFile));
    if (output !== undefined) addExtra(outputStep(plan, node, output, schemaFile));
    if (failed !== extras.failed)
      addExtra(extraStep(failed, [...new Set([...plan.rescuersOf(node), ...handler])], failure));
  }
  addExtra(extraStep(extras.failed, handler, failure));
  if (extras.skip !== undefined) addExtra(extraStep(extras.skip, [], { hooks: { post } }));
  return { settings: { $schema, entrypoint: extras.start, options, residue: topology.residue }, steps, routes };
}
