import type { Json, JsonSchema } from '../model/json';
import type { Edge, ElementKey, Topology, TopologyNode } from '../model/model';
import type { Engine, Task, Turn } from './attempt';
import type { PromptPart } from './prompt';

/** One of the different things that a node can do, and a response that does it. */
export interface Choice {
  readonly response: Json;
  /** The edges, from any node, that this response opens and another would not. */
  readonly opens: ReadonlySet<ElementKey>;
  /** Set for a failure: the nodes that it leads to. */
  readonly rescuers?: readonly string[];
}

/** A schema, and a value that fits it if one was found. */
export interface Blank {
  readonly name: string;
  readonly schema?: JsonSchema;
  readonly sample: Json;
}

/** What a dry run needs to know of one language. It uses the schema validator, so it is no part of `Language`. */
export interface Runner {
  /** The nodes that a run starts with, unless it is given tasks. */
  entries(topology: Topology): readonly string[];
  engine(topology: Topology, start: readonly Task[]): Engine;
  /** What the agent whose turn it is would be given. */
  promptFor(topology: Topology, turn: Turn): PromptPart[];
  /** The values that a node's response is made of. */
  blanksOf(topology: Topology, node: TopologyNode): Blank[];
  /** Every response among them has been checked against the schema. */
  choicesOf(topology: Topology, node: TopologyNode): Choice[];
  /** The node whose response decides whether the edge is taken. Undefined for an edge that is always taken. */
  deciderOf(topology: Topology, edge: Edge): string | undefined;
  /** `given`, changed as little as it can be so that it takes the edge, as the response `taking` does. */
  steer(topology: Topology, edge: Edge, given: Json, taking: Json): Json;
  /** The response with which a node handed over these tasks in a real run. Undefined if they do not show it. */
  responseBehind(topology: Topology, node: TopologyNode, spawned: readonly Task[]): Json | undefined;
  /** Why the node's response would be refused, if it would. */
  faultIn(topology: Topology, node: TopologyNode, response: Json): string | undefined;
}

/** A topology with the rules by which it runs. */
export interface Runnable extends Topology {
  readonly runner: Runner;
}
