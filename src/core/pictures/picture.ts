import { diagramOf, type Diagram } from '../diagram/diagram';
import type { ElementKey, Topology } from '../model/model';

/** What a review says about a card or a line. */
export interface Mark {
  readonly tone: 'added' | 'removed' | 'changed';
  readonly text: string;
  readonly isRisky: boolean;
}

/** All that is drawn, before anything has a position. */
export interface Picture {
  readonly title: string;
  readonly diagram: Diagram;
  readonly marks?: ReadonlyMap<ElementKey, Mark>;
  /** How many of the topology's cards are not in `diagram`. */
  readonly leftOut?: number;
}

export const pictureOf = (topology: Topology, diagram = diagramOf(topology)): Picture => ({
  title: topology.name ?? 'workflow',
  diagram,
});
