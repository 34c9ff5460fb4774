import { defined, unlessEmpty } from '../../../carried/json';
import { anchorsOf } from '../../../meaning/anchors';
import { errorHandler, fallbackIn, goesOn, policyOf, triesOf } from '../../../meaning/failure';
import { gatesOf } from '../../../meaning/gates';
import { awaitedEdges, joinOf, quorumOf } from '../../../meaning/joins';
import { endsRun, leadingOrchestrator } from '../../../meaning/start';
import { parseCondition } from '../../../model/condition';
import { entryAt, listAt, textAt } from '../../../model/entries';
import type { Json, JsonObject } from '../../../model/json';
import type { Edge, Topology, TopologyNode } from '../../../model/model';
import { secondsOf, type FolderPlan } from './plan';

export const ROUTES_FILE = 'routes.json';
export const SCRIPT_FILE = 'route.mjs';
const ROUTES_VERSION = 1;

/** A run that has made this many attempts, or twice as many as there are nodes, may never end, and is halted. */
const MOST_ATTEMPTS = 1000;

const namesOf = (nodes: readonly TopologyNode[]): string[] | undefined => unlessEmpty(nodes.map(({ name }) => name));

/** A condition that cannot be read never holds. */
function testOf(text: string): JsonObject {
  const condition = parseCondition(text);
  if (!condition) return { unreadable: text };
  const { node, path, operator, value } = condition;
  return { node, path, operator, value };
}

function policyRecord(node: TopologyNode, timedOut: boolean): Json | undefined {
  const policy = policyOf(node, timedOut)?.value;
  const fallback = fallbackIn(policy);
  if (fallback !== undefined) return { fallback };
  return policy !== undefined && goesOn(policy) ? 'go-on' : policy;
}

function nodeRecord(plan: FolderPlan, node: TopologyNode): JsonObject {
  const { topology } = plan;
  const { name, kind, entries } = node;
  const [gates, job] = [gatesOf(topology), plan.jobOf(node)];
  const [skip, join, onFail] = [textAt(entries, 'skip'), joinOf(topology, name), policyRecord(node, false)];
  return defined({
    name,
    kind,
    description: kind === 'human' ? textAt(entries, 'description') : undefined,
    skip: skip !== undefined && parseCondition(skip) ? testOf(skip) : undefined,
    join,
    quorum: quorumOf(join),
    gatesBeforeStart: namesOf(gates.beforeStart(name)),
    gatesAfter: namesOf(gates.after(name)),
    timeout: job.by === 'agent' ? undefined : secondsOf(node),
    tries: triesOf(node) > 1 ? triesOf(node) : undefined,
    nonRetryable: unlessEmpty(listAt(entries, 'retry', 'non-retryable')),
    onFail,
    onTimeout: kind === 'human' ? policyRecord(node, true) : undefined,
    after: onFail === 'bounce-back' ? anchorsOf(node, 'after')[0] : undefined,
    replies: job.repliesFor.length > 0 || undefined,
    needsOutput: plan.needsOutput(node) || kind === 'gate' || undefined,
    fields: plan.isAnsweredByPerson(node) ? unlessEmpty(plan.fieldsNeededOf(node)) : undefined,
    outputStep: plan.outputSteps.get(node),
    failedStep: plan.failedStepOf(node),
  });
}

function edgeRecord(topology: Topology, edge: Edge, awaited: ReadonlySet<Edge>): JsonObject {
  const { from, to, when, max, onError, entries } = edge;
  return defined({
    from,
    to,
    when: when === undefined || edge.chosen ? undefined : testOf(when),
    max,
    onError,
    gates: namesOf(gatesOf(topology).on(edge)),
    awaited: awaited.has(edge) || undefined,
    race: entryAt(entries, 'race') && true,
    tolerance: textAt(entries, 'tolerance'),
    weight: Number(textAt(entries, 'weight')) || undefined,
    finish: endsRun(edge) || undefined,
  });
}

/** All that the routing script needs to know of a design, with what `meaning/` works out already worked out. */
export function routesOf(plan: FolderPlan): JsonObject {
  const { topology, nodes } = plan;
  const awaited = new Set(nodes.flatMap(({ name }) => awaitedEdges(topology, name)));
  return defined({
    version: ROUTES_VERSION,
    start: plan.start,
    leader: leadingOrchestrator(topology),
    errorHandler: errorHandler(topology),
    limit: Math.max(MOST_ATTEMPTS, 2 * nodes.length),
    dispatchStep: plan.extras.dispatch,
    skipStep: plan.extras.skip,
    nodes: nodes.map((node) => nodeRecord(plan, node)),
    edges: topology.edges.map((edge) => edgeRecord(topology, edge, awaited)),
  });
}
