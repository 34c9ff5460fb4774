import { sequence } from '@core/commands/command';
import { connect, updateEdge } from '@core/commands/edges';
import { cardSize } from '@core/layout/diagram';
import { boundsOf, boxAround, centreOf, segmentsOf } from '@core/layout/geometry';
import { edgeAt } from '@core/topology/lookup';
import { designer } from '../store/state';
import { createNode } from './gestures';
import { currentScene } from './scene';

/** The selected edge, with its condition and bound, leads to the new agent, and a plain one leads on from it. */
export function insertAgent(): void {
  const edge = edgeAt(designer().topology, designer().selection[0] ?? '');
  const line = edge && boundsOf(segmentsOf(currentScene().routes.get(edge.key)?.points ?? []));
  if (!line) return;
  createNode(
    'agent',
    boxAround(centreOf(line), cardSize('agent')),
    (_, name) => sequence(updateEdge(edge.key, { to: name }), connect(name, edge.to)),
    true,
  );
}
