import type { TopologyNode } from '../../../model/model';

/** The gates that one result has been through. It only grows, so no list of gates is searched twice from its start. */
export class PassedGates {
  private readonly gates: Set<TopologyNode>;
  private readonly progress = new Map<readonly TopologyNode[], number>();

  constructor(gates: Iterable<TopologyNode> = []) {
    this.gates = new Set(gates);
  }

  /** The first of `gates` that is still ahead. */
  nextOf(gates: readonly TopologyNode[]): TopologyNode | undefined {
    let index = this.progress.get(gates) ?? 0;
    for (let gate = gates[index]; gate && this.gates.has(gate); gate = gates[index]) index++;
    this.progress.set(gates, index);
    return gates[index];
  }

  add(gate: TopologyNode): this {
    this.gates.add(gate);
    return this;
  }

  /** For a result that goes two ways from here. */
  copy(): PassedGates {
    return new PassedGates(this.gates);
  }
}
