import type { FlowModel } from '@mermaid-js/diagram-flowchart/language';
import { groupBy } from '../../model/lookup';
import { tidyTitle } from '../../model/notes';
import { uniqueNames } from '../names';
import type { ImportNote } from '../source';
import { rowsIn } from './labels';

export interface Subgraphs {
  readonly has: (id: string) => boolean;
  /** The title of the innermost subgraph around a node. */
  readonly frameOf: (id: string) => string | undefined;
  /** The one node at which the flow inside a subgraph begins or ends, if there is just one. */
  readonly soleNode: (id: string, side: 'first' | 'last') => string | undefined;
  readonly notes: readonly ImportNote[];
}

export function subgraphsOf({ subgraphs, edges }: FlowModel): Subgraphs {
  const takeTitle = uniqueNames();
  const titles = new Map(
    subgraphs.map(({ id, title, labelType }) => [id, takeTitle(tidyTitle(rowsIn(title, labelType).join(' ')) ?? id)]),
  );
  const members = new Map(subgraphs.map(({ id, nodes }) => [id, nodes]));
  const parents = new Map(subgraphs.flatMap(({ id, nodes }) => nodes.map((member) => [member, id] as const)));
  const inside = groupBy(
    edges.filter(({ start, end, stroke }) => parents.get(start) === parents.get(end) && stroke !== 'invisible'),
    ({ start }) => parents.get(start),
  );
  const soleOutside = (id: string, end: 'start' | 'end'): string | undefined => {
    const joined = new Set(inside.get(id)?.map((edge) => edge[end]));
    const [only, ...others] = members.get(id)?.filter((member) => !joined.has(member)) ?? [];
    return only === undefined || others.length > 0 || members.has(only) ? undefined : only;
  };
  const soles = new Map(
    subgraphs.map(({ id }) => [id, { first: soleOutside(id, 'end'), last: soleOutside(id, 'start') }]),
  );
  const notes = subgraphs.flatMap(({ id, nodes }): ImportNote[] => {
    if (nodes.every((member) => members.has(member)))
      return [
        { effect: 'lost', message: `The subgraph "${titles.get(id)}" has no node of its own, so it is no frame.` },
      ];
    return nodes.some((member) => members.has(member))
      ? [
          {
            effect: 'changed',
            message: `Frames do not nest, so "${titles.get(id)}" holds only the nodes directly in it.`,
          },
        ]
      : [];
  });
  return {
    has: (id) => members.has(id),
    frameOf: (id) => titles.get(parents.get(id) ?? ''),
    soleNode: (id, side) => soles.get(id)?.[side],
    notes,
  };
}
