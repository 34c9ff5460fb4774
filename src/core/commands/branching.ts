// Turning edges that are always taken into routes.
import { isHandOff } from '../meaning/anchors';
import { refuse, sequence, type Command } from '../model/command';
import { printCondition } from '../model/condition';
import { fieldsOf } from '../model/fields';
import { edgesBetween, edgesFrom, nodeAt } from '../model/lookup';
import type { Edge, ElementKey, Topology, TopologyNode } from '../model/model';
import { outputOf } from '../model/outputs';
import { withField } from '../model/schema/edit';
import { outputTarget, quotesValues } from './conditions';
import { updateEdge, type EdgeDetails } from './edges';
import { updateSchema } from './schemas';
import { drawLine } from './wiring';

const isPlain = (edge: Edge): boolean => isHandOff(edge) && edge.when === undefined && !edge.chosen;

/** A plain edge that is there takes the condition. Beside a new edge it would still be taken for every value. */
export function fillRoute(from: string, to: string, details: EdgeDetails): Command {
  return (topology) => {
    const plain = edgesBetween(topology, from, to).find(isPlain);
    return (plain ? updateEdge(plain.key, details) : drawLine(from, to, details))(topology);
  };
}

/** Whether the node has an output, and hands its work to several nodes at once. */
export function canChooseBranch(topology: Topology, node: TopologyNode | undefined): boolean {
  if (!node || !topology.language.can.declareOutputs) return false;
  const exits = edgesFrom(topology, node.name).filter(isHandOff);
  const isFork = new Set(exits.map(({ to }) => to)).size > 1 && exits.every(isPlain);
  return isFork && exits.every((edge) => outputTarget(topology, edge));
}

/** Gives the node an output with a value for each of its targets, and takes each edge only for its own value. */
export function chooseBranch(key: ElementKey): Command {
  return (topology) => {
    const node = nodeAt(topology, key);
    if (!node || !canChooseBranch(topology, node))
      return refuse('Only an agent with several edges and no condition on them can choose among them.');
    const exits = edgesFrom(topology, node.name).filter(isHandOff);
    const taken = new Set(fieldsOf(outputOf(topology, node)).map(({ name }) => name));
    // Compilers drop a field with a digit in its name, so a number cannot make it unique.
    let name = 'route';
    while (taken.has(name)) name = `next-${name}`;
    const schema = { type: 'string', enum: [...new Set(exits.map(({ to }) => to))] };
    const field = { node: node.name, path: [name] };
    const quoted = quotesValues(topology, { ...field, kind: 'enum' });
    return sequence(
      // A named schema may be another agent's too, so the field goes into the node's own block.
      updateSchema({ key, slot: 'outputs' }, (object) => withField(object, name, schema, true)),
      ...exits.map(({ key: edge, to }) =>
        updateEdge(edge, { when: printCondition({ ...field, operator: '==', value: to, quoted }) }),
      ),
    )(topology);
  };
}
