import { textAt } from '../../model/entries';
import { groupBy } from '../../model/lookup';
import type { Topology, TopologyNode } from '../../model/model';
import type { Frame } from '../diagram';

/** The frames that a node is in. */
export function titlesOf({ file, entries }: TopologyNode): string[] {
  const [phase, place] = [textAt(entries, 'phase'), textAt(entries, 'place')];
  return [file && `From ${file}`, place && `In ${place}`, phase && `Phase ${phase}`].filter((title): title is string =>
    Boolean(title),
  );
}

/** One frame for each included file, each place and each phase. */
export function framesOf({ nodes }: Topology): Frame[] {
  const memberships = nodes.flatMap((node) => titlesOf(node).map((title) => ({ title, key: node.key })));
  return [...groupBy(memberships, ({ title }) => title)].map(([title, members]) => ({
    key: `frame:${title}`,
    title,
    members: members.map(({ key }) => key),
  }));
}
