import { awaitedEdges, joinOf, quorumOf } from '../../../meaning/joins';
import { listed } from '../../../base/text/wording';
import type { Json } from '../../../model/json';
import { edgesInto } from '../../../model/lookup';
import type { Edge, Topology } from '../../../model/model';
import type { Router } from './router';

export interface Arrival {
  readonly edge: Edge;
  readonly value: Json;
}

export interface Ready {
  readonly name: string;
  readonly arrivals: readonly Arrival[];
}

/** The arrivals at one node that belong together. */
interface Round {
  readonly name: string;
  readonly arrivals: Map<string, Arrival>;
  /** Set once a quorum has started the node: the rest of the round is then ignored. */
  started: boolean;
  /** A busy node from which another arrival may come. */
  blocker?: string;
}

/** Holds each arrival back until its node's `join` is met, or can no longer be. */
export class Joins {
  /** The nodes whose latest visit failed. */
  readonly failed = new Set<string>();
  private readonly rounds = new Map<string, Round>();
  private readonly busy = new Map<string, number>();
  private readonly blockedBy = new Map<string, Round[]>();
  private readonly delivered = new Set<Edge>();
  private readonly toCheck = new Set<Round>();

  constructor(
    private readonly topology: Topology,
    private readonly router: Router,
  ) {}

  /** A node is busy from its first arrival until its work has been handed on. */
  hold(name: string): void {
    this.busy.set(name, (this.busy.get(name) ?? 0) + 1);
  }

  release(name: string): void {
    this.busy.set(name, (this.busy.get(name) ?? 0) - 1);
    for (const round of this.blockedBy.get(name) ?? []) this.toCheck.add(round);
    this.blockedBy.delete(name);
  }

  /** Gives a note if the arrival comes too late to count. */
  arrive(arrival: Arrival): string | undefined {
    const { from, to: name } = arrival.edge;
    this.delivered.add(arrival.edge);
    let round = this.rounds.get(name);
    const isLate =
      round?.started && !round.arrivals.has(from) && awaitedEdges(this.topology, name).includes(arrival.edge);
    if (!round || (round.started && !isLate)) {
      this.rounds.set(name, (round = { name, arrivals: new Map(), started: false }));
      this.hold(name);
    }
    round.arrivals.set(from, arrival);
    this.toCheck.add(round);
    return isLate
      ? `${name} has already started (join: ${joinOf(this.topology, name)}), so it does not run again.`
      : undefined;
  }

  /** The nodes that can start now. With `stalled`, nothing else is left to run, so the oldest wait is given up. */
  settle(notes: string[], stalled: boolean): Ready[] {
    const ready: Ready[] = [];
    for (const round of this.toCheck) {
      this.toCheck.delete(round);
      if (this.rounds.get(round.name) === round) this.check(round, ready, notes, false);
    }
    if (!stalled || ready.length > 0) return ready;
    for (const round of this.rounds.values()) if (ready.length === 0) this.check(round, ready, notes, true);
    return ready;
  }

  private check(round: Round, ready: Ready[], notes: string[], givenUp: boolean): void {
    const { name, arrivals } = round;
    const join = joinOf(this.topology, name);
    const start = (): void => {
      round.started = true;
      ready.push({ name, arrivals: [...arrivals.values()] });
    };
    if (!round.started && arrivals.size >= (quorumOf(join) ?? Infinity)) start();
    const { blocker: old } = round;
    if (!givenUp && old !== undefined && this.busy.get(old) && !arrivals.has(old)) return this.block(round, old);
    const awaited = awaitedEdges(this.topology, name);
    const comesRound = !round.started && ![...arrivals.values()].some(({ edge }) => awaited.includes(edge));
    const blocker = givenUp || (comesRound && !join) ? undefined : this.findBlocker(round, awaited);
    if (blocker !== undefined) {
      if (!round.started && old === undefined) notes.push(`${name} waits for its other branches.`);
      return this.block(round, blocker);
    }
    this.rounds.delete(name);
    if (round.started) return;
    const obstacle = comesRound ? undefined : this.obstacle(round, join, awaited);
    if (!obstacle) return start();
    notes.push(`${name} does not run: it has join: ${join}, and ${obstacle}.`);
    this.release(name);
  }

  private block(round: Round, blocker: string): void {
    round.blocker = blocker;
    const blocked = this.blockedBy.get(blocker) ?? [];
    this.blockedBy.set(blocker, blocked);
    blocked.push(round);
  }

  /** Searches backwards from the sources that have not arrived. The last declared tends to be the last to finish. */
  private findBlocker({ name, arrivals }: Round, awaited: readonly Edge[]): string | undefined {
    const upstream = new Set(
      awaited
        .map(({ from }) => from)
        .filter((from) => !arrivals.has(from))
        .toReversed(),
    );
    for (const other of upstream) {
      if (other === name) continue;
      if (this.busy.get(other)) return other;
      for (const edge of edgesInto(this.topology, other)) if (!this.router.isSpent(edge)) upstream.add(edge.from);
    }
    return undefined;
  }

  private obstacle({ arrivals }: Round, join: string | undefined, awaited: readonly Edge[]): string | undefined {
    if (quorumOf(join)) return `only ${arrivals.size} arrived`;
    if (join !== 'all' && join !== 'none-failed') return undefined;
    const sources = [...new Set(awaited.map(({ from }) => from))];
    const failed = sources.filter((source) => this.failed.has(source));
    if (failed.length > 0) return `${listed(failed)} failed`;
    // In a loop that reruns one branch, the others count from the round before.
    const came = new Set(awaited.filter((edge) => this.delivered.has(edge)).map(({ from }) => from));
    const missing = join === 'all' ? sources.filter((source) => !came.has(source)) : [];
    return missing.length > 0 ? `nothing came from ${listed(missing, 'or')}` : undefined;
  }
}
