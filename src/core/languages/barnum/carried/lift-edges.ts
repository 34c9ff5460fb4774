import { member, type Json } from '../../../model/json';
import { groupBy } from '../../../model/lookup';
import type { Edge } from '../../../model/model';
import { decodeEdgeAttributes } from '../../../carried/elements';
import { itemsIn, stringIn, stringsIn } from '../../../carried/json';
import type { Step } from '../config';

/** Where an edge is in its step: the index in `next`, and in the carried `edges`. */
export interface EdgeOrigin {
  readonly next?: number;
  readonly record?: number;
}

export interface StepEdges {
  readonly edges: readonly { readonly edge: Omit<Edge, 'key'>; readonly origin: EdgeOrigin }[];
  /** The indexes of the carried edges that the text no longer has. */
  readonly orphans: readonly number[];
}

/** Each step's edges: its `next`, with what is carried for each entry. `rename` gives a carried name as it is now. */
export function liftEdges(
  steps: readonly Step[],
  isNode: (name: string) => boolean,
  rename: (name: string) => string,
): StepEdges[] {
  const named = groupBy(steps.keys(), (index) => steps[index]?.name);
  /** By the place of a gate's step. */
  const forwarded = new Map<number, string>();

  /** The `next` entry that a carried edge needs: its first gate while all its gates still lead on, else its target. */
  function firstHop(record: Json, to: string, next: ReadonlyMap<string, unknown>): string {
    const via = stringsIn(record, 'via').map(rename);
    const hops = via.map((name, index) => [named.get(name)?.[0] ?? -1, via[index + 1] ?? to] as const);
    if (
      via[0] === undefined ||
      !next.has(via[0]) ||
      !hops.every(([gate, target]) => steps[gate]?.next.includes(target))
    )
      return to;
    for (const [gate, target] of hops) forwarded.set(gate, target);
    return via[0];
  }

  /** Marks the `next` entries by which these gate steps lead to each other, and then to `end`. */
  function markForwarding(gates: readonly string[], end?: string): void {
    for (const [index, name] of gates.entries()) {
      const target = gates[index + 1] ?? end;
      if (target !== undefined) forwarded.set(named.get(name)?.[0] ?? -1, target);
    }
  }

  const matched = steps.map((step) => {
    if (!step.carried) return { step, edges: [], orphans: [] };
    const free = groupBy([...step.next.keys()].toReversed(), (index) => step.next[index] ?? '');
    const shared = new Map<string, number | undefined>();
    const orphans: number[] = [];
    const checkedLast = stringsIn(step.carried, 'checkedLast').map(rename);
    if (checkedLast[0] !== undefined && free.get(checkedLast[0])?.pop() !== undefined) markForwarding(checkedLast);
    markForwarding(stringsIn(step.carried, 'checkedFirst').map(rename), step.name);
    const edges = itemsIn(step.carried, 'edges').flatMap((record, index) => {
      const written = stringIn(record, 'to');
      if (written === undefined) return [];
      const edge = { from: step.name, to: rename(written), ...decodeEdgeAttributes(record) };
      let next: number | undefined;
      if (edge.onError === undefined) {
        const hop = firstHop(record, edge.to, free);
        next = (edge.chosen ? undefined : shared.get(hop)) ?? free.get(hop)?.pop();
        if (!edge.chosen) shared.set(hop, next);
      }
      const exists =
        edge.onError === undefined ? next !== undefined : isNode(edge.to) || member(record, 'undeclared') === true;
      if (!exists) orphans.push(index);
      return exists ? [{ edge, origin: { next, record: index } }] : [];
    });
    return { step, edges, orphans, free };
  });

  return matched.map(({ step, edges, orphans, free }, index) => {
    const target = forwarded.get(index);
    const left = free ? [...free.values()].flat().toSorted((a, b) => a - b) : [...step.next.keys()];
    const forwarding = left.find((next) => step.next[next] === target);
    const plain = left
      .filter((next) => next !== forwarding)
      .map((next) => ({
        edge: { from: step.name, to: step.next[next] ?? '', chosen: true as const, entries: [] },
        origin: { next },
      }));
    if (edges.length === 0) return { edges: plain, orphans };
    const position = ({ origin }: { origin: EdgeOrigin }): number => origin.next ?? step.next.length;
    return { edges: [...edges, ...plain].toSorted((a, b) => position(a) - position(b)), orphans };
  });
}
