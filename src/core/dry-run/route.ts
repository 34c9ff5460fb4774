import { counted } from '../base/text/wording';
import { gatesOf, type GatePlace } from '../meaning/gates';
import { edgesFrom, groupBy, nodeNamed } from '../model/lookup';
import type { Edge } from '../model/model';
import { leadingOrchestrator } from '../meaning/start';
import type { Task } from './attempt';
import { describeEdge } from './coverage';
import { CONTINUE_RESPONSE } from './response';
import { PAUSE, run, type Run } from './run';
import type { Choice, Runnable } from './runner';
import { responsesIn, type Scenario } from './scenario';

export type Route =
  /** Replayed, the scenario has the node due after `attempts` attempts. */
  { readonly scenario: Scenario; readonly attempts: number } | { readonly reason: string };

/** A way from one node to another: an edge, a gate's place or a fallback. */
interface Hop {
  readonly from: string;
  readonly to: string;
  readonly edge?: Edge;
}

const MOST_ATTEMPTS = 100_000;

const nodeLeadingTo = (place: GatePlace): string => (place.kind === 'edge' ? place.edge.from : place.name);

/** How many links each node is from the goal. */
function distancesTo(goal: string, links: readonly Hop[]): Map<string, number> {
  const into = groupBy(links, ({ to }) => to);
  const distances = new Map([[goal, 0]]);
  for (const [name, distance] of distances) {
    for (const { from } of into.get(name) ?? []) if (!distances.has(from)) distances.set(from, distance + 1);
  }
  return distances;
}

class RouteFinder {
  private readonly choices = new Map<string, Choice[]>();
  private readonly ranked = new Map<string, Choice[]>();
  private readonly links: Hop[];
  private distances = new Map<string, number>();

  constructor(
    private readonly topology: Runnable,
    private readonly start: readonly Task[],
    private readonly goal: string,
  ) {
    // Where each node picks its own successors, its edges are its only ways on.
    const others = topology.language.can.chooseSuccessors
      ? []
      : topology.nodes.flatMap((node): Hop[] => {
          const { name } = node;
          const rescues = this.choicesAt(name).flatMap(({ rescuers = [], opens }) =>
            opens.size === 0 ? rescuers : [],
          );
          const anchors = gatesOf(topology).placesOf(node).map(nodeLeadingTo);
          return [...rescues.map((to) => ({ from: name, to })), ...anchors.map((from) => ({ from, to: name }))];
        });
    this.links = [...topology.edges.map((edge) => ({ from: edge.from, to: edge.to, edge })), ...others];
  }

  find(): Route {
    const { goal, start } = this;
    const isReached = (distances: Map<string, number>): boolean => start.some(({ kind }) => distances.has(kind));
    if (goal === leadingOrchestrator(this.topology)) return this.search();
    const drawn = distancesTo(goal, this.links);
    if (!isReached(drawn)) {
      const origin = start.map(({ kind }) => kind).join(' or ');
      return { reason: origin ? `No path leads from ${origin} to ${goal}.` : 'There is no node to start with.' };
    }
    const blocks = this.links.flatMap((link) =>
      link.edge && drawn.has(link.to) ? [{ link, why: this.whyClosed(link.edge) }] : [],
    );
    const closed = new Set(blocks.filter(({ why }) => why).map(({ link }) => link));
    this.distances = distancesTo(
      goal,
      this.links.filter((link) => !closed.has(link)),
    );
    if (isReached(this.distances)) return this.search();
    const lastBarriers = blocks.filter(({ link, why }) => why && this.distances.has(link.to)).slice(0, 3);
    return { reason: [`Every path to ${goal} is closed.`, ...lastBarriers.map(({ why }) => why)].join(' ') };
  }

  private choicesAt(name: string): Choice[] {
    const node = nodeNamed(this.topology, name);
    const choices = this.choices.get(name) ?? (node ? this.topology.runner.choicesOf(this.topology, node) : []);
    this.choices.set(name, choices);
    return choices;
  }

  private whyClosed(edge: Edge): string | undefined {
    const { boundLoops, chooseSuccessors } = this.topology.language.can;
    if (edge.max === 0 && boundLoops) return `${describeEdge(edge)} has max 0.`;
    const decider = this.topology.runner.deciderOf(this.topology, edge);
    if (decider === undefined || this.choicesAt(decider).some(({ opens }) => opens.has(edge.key))) return undefined;
    return chooseSuccessors
      ? `No value was found that fits the value_schema of ${edge.to}.`
      : `No output that fits the schema of ${decider} was found for ${describeEdge(edge)}.`;
  }

  /** The choices worth trying, the one that leads nearest to the goal first. Failing comes last among equals. */
  private rankedAt(name: string, opensTo: ReadonlyMap<string, string>): Choice[] {
    const nearest = (names: readonly (string | undefined)[]): number =>
      names.reduce(
        (least, other) => Math.min(least, this.distances.get(other ?? '') ?? Infinity),
        Number.MAX_SAFE_INTEGER,
      );
    const always = edgesFrom(this.topology, name)
      .filter((edge) => this.topology.runner.deciderOf(this.topology, edge) !== name)
      .map(({ to }) => to);
    const scored = this.choicesAt(name).map((choice) => {
      const targets = choice.rescuers ?? [...always, ...[...choice.opens].map((key) => opensTo.get(key))];
      return { choice, score: nearest(targets), halts: Number(targets.length === 0) };
    });
    return scored
      .filter(({ choice, score }) => !choice.rescuers || score < Number.MAX_SAFE_INTEGER)
      .toSorted(
        (a, b) =>
          a.score - b.score || (this.topology.language.can.chooseSuccessors ? b.halts - a.halts : a.halts - b.halts),
      )
      .map(({ choice }) => choice);
  }

  /** Runs the real engine. `picks` holds the rank to take at each decision; past its end, the best is taken. */
  private tryPicks(picks: readonly number[], opensTo: ReadonlyMap<string, string>): { result: Run; widths: number[] } {
    const widths: number[] = [];
    const result = run(this.topology, this.start, ({ node, speaksFor, try: count }, earlier) => {
      if (node.name === this.goal) return PAUSE;
      if (count > 1) return earlier.at(-1)?.response;
      const options = this.ranked.get(speaksFor.name) ?? this.rankedAt(speaksFor.name, opensTo);
      this.ranked.set(speaksFor.name, options);
      if (options.length < 2) return options[0]?.response ?? CONTINUE_RESPONSE;
      return options[picks[widths.push(options.length) - 1] ?? 0]?.response;
    });
    return { result, widths };
  }

  /** Tries the best choices, then all runs that depart from them once, then twice, and so on. */
  private search(): Route {
    const opensTo = new Map(this.topology.edges.map(({ key, to }) => [key, to]));
    const plans: (() => number[])[] = [() => []];
    let budget = MOST_ATTEMPTS;
    let best: Run | undefined;
    for (const [index, plan] of plans.entries()) {
      if (budget <= 0)
        return {
          reason: `No way to ${this.goal} was found in ${counted(index, 'run')}, though one may exist. ${this.obstacleIn(best)}`,
        };
      const picks = plan();
      const { result, widths } = this.tryPicks(picks, opensTo);
      const { attempts } = result;
      if (result.turn)
        return { scenario: { start: this.start, responses: responsesIn(attempts) }, attempts: attempts.length };
      if (!best || this.shortfall(result) < this.shortfall(best)) best = result;
      budget -= attempts.length + 1;
      for (let at = picks.length; at < widths.length && plans.length <= MOST_ATTEMPTS; at++) {
        for (let rank = 1; rank < (widths[at] ?? 0); rank++)
          plans.push(() => [...picks, ...Array<number>(at - picks.length).fill(0), rank]);
      }
    }
    return { reason: `No combination of outputs reaches ${this.goal}. ${this.obstacleIn(best)}` };
  }

  private shortfall({ attempts }: Run): number {
    return attempts.reduce((least, { node }) => Math.min(least, this.distances.get(node) ?? Infinity), Infinity);
  }

  /** What stopped the most promising run, as near to the goal as it got. */
  private obstacleIn(result: Run | undefined): string {
    if (!result || result.attempts.length === 0) return result?.warnings.join(' ') ?? '';
    if (result.attempts.some(({ node }) => node === this.goal))
      return 'Wherever it is reached, its skip condition holds.';
    const refusal = result.attempts.flatMap(({ notes }) => notes).find((note) => note.includes(' does not run: '));
    const [missed] = result.attempts
      .flatMap(({ node, edges }) =>
        edges.filter(({ taken, to }) => !taken && this.distances.has(to)).map((edge) => ({ node, ...edge })),
      )
      .toSorted((a, b) => (this.distances.get(a.to) ?? 0) - (this.distances.get(b.to) ?? 0));
    if (refusal) return `At best, ${refusal}`;
    return missed
      ? `At best the run gets to ${missed.node}, where the edge to ${missed.to} is not taken: ${missed.reason}.`
      : result.summary;
  }
}

/** Responses under which a run from `start` comes to `goal`, or the reason that there are none. */
export const findRoute = (topology: Runnable, start: readonly Task[], goal: string): Route =>
  new RouteFinder(topology, start, goal).find();
