import { textAt } from '../../../model/entries';
import type { Json } from '../../../model/json';
import { edgesFrom, nodeNamed } from '../../../model/lookup';
import type { Edge, Topology } from '../../../model/model';
import type { EdgeVerdict } from '../../../dry-run/attempt';
import { sameErrorType } from '../../../meaning/failure';
import { evaluate } from './output';

export interface Decision {
  readonly verdicts: readonly EdgeVerdict[];
  readonly taken: readonly Edge[];
  /** Every way on has a condition, and none holds. */
  readonly unmatched: boolean;
}

export const weightOf = ({ entries }: Edge): number | undefined => Number(textAt(entries, 'weight')) || undefined;

/** Decides which edges are taken, and keeps what that depends on: the latest outputs and the loop counts. */
export class Router {
  readonly outputs = new Map<string, Json>();
  private readonly counts = new Map<Edge, number>();

  constructor(private readonly topology: Topology) {}

  /** `route` names the target to take among weighted edges. */
  afterSuccess(name: string, route?: Json): Decision {
    return this.decide(name, (edge) => (edge.onError === undefined ? undefined : 'no error'), route);
  }

  /** As in a `catch`, an edge for this very type comes before one for any. */
  afterFailure(name: string, errorType: string): Decision {
    const catches = ({ onError }: Edge): boolean => !!onError && sameErrorType(onError, errorType);
    const hasTyped = edgesFrom(this.topology, name).some((edge) => catches(edge) && !this.isSpent(edge));
    return this.decide(name, (edge) => {
      if (edge.onError === undefined) return `${name} failed`;
      if (edge.onError === '') return hasTyped ? `${errorType} has its own edge` : undefined;
      return catches(edge) ? undefined : `the error is not ${edge.onError}`;
    });
  }

  isSpent(edge: Edge): boolean {
    return edge.max !== undefined && (this.counts.get(edge) ?? 0) >= edge.max;
  }

  private decide(name: string, ruledOut: (edge: Edge) => string | undefined, route?: Json): Decision {
    const judged = edgesFrom(this.topology, name).map((edge) => {
      const obstacle = ruledOut(edge);
      if (obstacle !== undefined) return { edge, applies: false, holds: false, open: false, reason: obstacle };
      const { holds, reason } =
        edge.when === undefined ? { holds: true, reason: '' } : evaluate(edge.when, this.outputs);
      const closed = (why: string) => ({ edge, applies: true, holds, open: false, reason: why });
      if (!holds) return closed(reason);
      if (this.isSpent(edge)) return closed(`max ${edge.max} is used up`);
      return nodeNamed(this.topology, edge.to)
        ? { ...closed(reason), open: true }
        : closed(`nothing is named ${edge.to}`);
    });
    const weighted = judged.filter(({ edge, open }) => open && weightOf(edge)).map(({ edge }) => edge);
    const drawn =
      weighted.find(({ to }) => to === route) ??
      weighted.toSorted((a, b) => (weightOf(b) ?? 0) - (weightOf(a) ?? 0))[0];
    const taken: Edge[] = [];
    const verdicts = judged.map(({ edge, open, reason }): EdgeVerdict => {
      const { key, to, max } = edge;
      if (!open) return { key, to, taken: false, reason };
      if (weightOf(edge) && edge !== drawn) return { key, to, taken: false, reason: `the draw went to ${drawn?.to}` };
      const count = (this.counts.get(edge) ?? 0) + 1;
      this.counts.set(edge, count);
      taken.push(edge);
      const wait = textAt(edge.entries, 'wait');
      const parts = [reason, max !== undefined && `${count} of ${max}`, wait && `after ${wait}`];
      return { key, to, taken: true, reason: parts.filter(Boolean).join(', ') };
    });
    const applying = judged.filter(({ applies }) => applies);
    return { verdicts, taken, unmatched: applying.length > 0 && !applying.some(({ holds }) => holds) };
  }
}
