import { entryAt, textAt } from '../../../model/entries';
import type { Json } from '../../../model/json';
import { groupBy, nodeNamed } from '../../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../../model/model';
import type { Task } from '../../../dry-run/attempt';
import { tolerated } from '../../../meaning/failure';
import { gatesOf } from '../../../meaning/gates';
import { endsRun } from '../../../meaning/start';
import { Joins } from './joins';
import { PassedGates } from './passed-gates';
import { Router } from './router';

/** What the targets of one fan-out share. */
export interface FanOut {
  readonly racers: Set<Job>;
  /** How many more of them may fail. */
  tolerance: number;
}

/** A node's result on its way along the edges that it took. */
export interface Handover {
  readonly source: Job;
  readonly value: Json;
  readonly edges: readonly Edge[];
  readonly passed: PassedGates;
  /** Set when it is the run's input on its way to `source`, which has not run yet. */
  readonly isStart?: true;
}

export interface Job {
  readonly node: TopologyNode;
  readonly value: Json;
  /** The node whose edges it takes: itself, the one that it is the fallback of, or the one whose result a gate checks. */
  readonly owner: TopologyNode;
  /** Set for a gate that checks a result on its way. */
  readonly handover?: Handover;
  readonly fanOut?: FanOut;
  try: number;
}

/** What one attempt set in motion. */
export interface Effects {
  readonly spawned: Task[];
  readonly notes: string[];
}

const hasFlag = (edge: Edge, flag: string): boolean => entryAt(edge.entries, flag) !== undefined;

/** The queue of an `.at` run: what is due, what stands at a gate and what waits at a join. */
export class Schedule {
  readonly router: Router;
  readonly joins: Joins;
  private readonly queue = new Set<Job>();
  private readonly fanOuts = new Map<Edge, FanOut>();
  private stopped = false;

  constructor(private readonly topology: Topology) {
    this.router = new Router(topology);
    this.joins = new Joins(topology, this.router);
  }

  due(): Job | undefined {
    return this.stopped ? undefined : this.queue.values().next().value;
  }

  stop(): void {
    this.stopped = true;
  }

  add(job: Omit<Job, 'try'>, effects?: Effects): void {
    this.joins.hold(job.owner.name);
    this.queue.add({ ...job, try: 1 });
    effects?.spawned.push({ kind: job.node.name, value: job.value });
  }

  /** Starts the run at a node, once the gates before it have passed. */
  start(node: TopologyNode, value: Json): void {
    const source = { node, owner: node, value, try: 1 };
    this.carry({ source, value, edges: [], passed: new PassedGates(), isStart: true }, { spawned: [], notes: [] });
  }

  /** Takes the job off the queue and starts whatever was waiting for that. */
  finish(job: Job, { notes }: Effects): void {
    this.remove(job);
    if (this.stopped) return;
    for (const { name, arrivals } of this.joins.settle(notes, this.queue.size === 0)) {
      const node = nodeNamed(this.topology, name);
      const [first] = arrivals;
      if (!node || !first) continue;
      const value =
        arrivals.length > 1 ? Object.fromEntries(arrivals.map((one) => [one.edge.from, one.value])) : first.value;
      const next: Job = { node, owner: node, value, fanOut: this.fanOuts.get(first.edge), try: 1 };
      if (hasFlag(first.edge, 'race')) next.fanOut?.racers.add(next);
      this.queue.add(next);
    }
  }

  /** Cancels the others in the race that `winner` was in. */
  win(winner: Job, { notes }: Effects): void {
    if (!winner.fanOut?.racers.delete(winner)) return;
    for (const loser of winner.fanOut.racers) {
      notes.push(`${loser.node.name} lost the race, and is cancelled.`);
      this.remove(loser);
    }
  }

  handOver(source: Job, value: Json, edges: readonly Edge[], effects: Effects): void {
    const tolerance = edges.map((edge) => textAt(edge.entries, 'tolerance')).filter((text) => text !== undefined);
    const fanOut = { racers: new Set<Job>(), tolerance: tolerated(tolerance[0] ?? '', tolerance.length) };
    for (const edge of edges) if (hasFlag(edge, 'race') || hasFlag(edge, 'tolerance')) this.fanOuts.set(edge, fanOut);
    const failed = edges.some(({ onError }) => onError !== undefined);
    this.carry(
      { source, value, edges, passed: new PassedGates(failed ? gatesOf(this.topology).after(source.owner.name) : []) },
      effects,
    );
  }

  /** Moves a result on to its next gate, or to its targets. */
  carry(handover: Handover, effects: Effects): void {
    const { source, value, edges, passed } = handover;
    const gates = gatesOf(this.topology);
    const first = passed.nextOf((handover.isStart ? gates.beforeStart : gates.after)(source.owner.name));
    if (handover.isStart && !first) return this.add(source, effects);
    const groups = first ? new Map([[first, edges]]) : groupBy(edges, (edge) => passed.nextOf(gates.on(edge)));
    for (const [gate, group] of groups) {
      if (gate)
        this.add(
          {
            node: gate,
            value,
            owner: source.owner,
            handover: { ...handover, edges: group, passed: (groups.size > 1 ? passed.copy() : passed).add(gate) },
          },
          effects,
        );
      else this.deliver(group, value, effects);
    }
  }

  deliver(edges: readonly Edge[], value: Json, effects: Effects): void {
    if (edges.some(endsRun)) {
      effects.notes.push('The edge is marked finish, which ends the run.');
      return this.stop();
    }
    for (const kind of new Set(edges.map(({ to }) => to))) effects.spawned.push({ kind, value });
    for (const edge of edges) {
      const note = this.joins.arrive({ edge, value });
      if (note) effects.notes.push(note);
    }
  }

  private remove(job: Job): void {
    job.fanOut?.racers.delete(job);
    if (this.queue.delete(job)) this.joins.release(job.owner.name);
  }
}
