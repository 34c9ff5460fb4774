// How new nodes, one or a whole fragment, are tied to the flow that is there.
import { anchoredGate, isHandOff } from '../meaning/anchors';
import { backEdges } from '../meaning/loops';
import { isRefusal, sequence, type Command } from '../model/command';
import { textAt, withValue } from '../model/entries';
import { edgeAt, edgesFrom, edgesInto, nodeAt, nodeNamed } from '../model/lookup';
import type { Edge, ElementKey, Topology } from '../model/model';
import { placeGateOnEdge } from './edges';
import { drawLine, splitLine, type DrawnLine, type Ends } from './wiring';

export type Joint =
  | { readonly after: readonly string[]; readonly when?: string }
  | { readonly before: string }
  | { readonly on: DrawnLine };

/** By the edges among the nodes. Ways back do not count, and nor do gates that stand on those edges. */
export function endsOf(topology: Topology, names: readonly string[]): Ends {
  const [loops, own] = [backEdges(topology), new Set(names)];
  const isInner = (edge: Edge): boolean => own.has(edge.from) && own.has(edge.to) && !loops.has(edge);
  const stops = names.filter((name) => !anchoredGate(topology, name));
  const steps = stops.length > 0 ? stops : names;
  return {
    first: steps.filter((name) => !edgesInto(topology, name).some(isInner)),
    last: steps.filter((name) => !edgesFrom(topology, name).filter(isHandOff).some(isInner)),
  };
}

/** What is put before the entrypoint would never run, unless it becomes the entrypoint. */
function movingEntrypoint(from: string, to: readonly string[]): Command {
  return (topology) => {
    if (textAt(topology.sections, 'entrypoint') !== from || to.length !== 1) return { topology };
    const sections = withValue(topology.sections, ['entrypoint'], to[0]);
    return { topology: { ...topology, sections }, notice: `"${to[0]}" is the entrypoint now.` };
  };
}

function wiring(topology: Topology, joint: Joint, names: readonly string[]): Command {
  const ends = endsOf(topology, names);
  if ('after' in joint)
    return sequence(...joint.after.flatMap((from) => ends.first.map((to) => drawLine(from, to, { when: joint.when }))));
  if ('before' in joint)
    return sequence(
      ...ends.last.map((name) => drawLine(name, joint.before)),
      movingEntrypoint(joint.before, ends.first),
    );
  const [node, edge] = [nodeNamed(topology, names[0] ?? ''), edgeAt(topology, joint.on.key ?? '')];
  const isLoneGate = names.length === 1 && node?.kind === 'gate';
  return isLoneGate && edge && isHandOff(edge) ? placeGateOnEdge(node.key, edge.key) : splitLine(joint.on, ends);
}

/** Ties the nodes with those keys to the flow, and selects them. */
export function joinToFlow(keys: readonly ElementKey[], joint: Joint | undefined): Command {
  return (topology) => {
    const nodes = keys.flatMap((key) => nodeAt(topology, key) ?? []);
    const names = nodes.map(({ name }) => name);
    const result = joint ? wiring(topology, joint, names)(topology) : { topology };
    return isRefusal(result) || nodes.length === 0 ? result : { ...result, select: nodes.map(({ key }) => key) };
  };
}
