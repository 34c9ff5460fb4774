import { sequence } from '@core/model/command';
import { connect, updateEdge } from '@core/commands/edges';
import { cardSize } from '@core/diagram/diagram';
import { boundsOf, boxAround, centreOf, segmentsOf } from '@core/diagram/geometry';
import { edgeAt } from '@core/model/lookup';
import type { OpenDocument } from '../../workspace/open-document';
import { createNode } from './gestures';
import { currentScene } from './scene';

/** The selected edge, with its condition and bound, leads to the new agent, and a plain one leads on from it. */
export function insertAgent(doc: OpenDocument): void {
  const edge = edgeAt(doc.state().topology, doc.state().selection[0] ?? '');
  const line = edge && boundsOf(segmentsOf(currentScene(doc).routes.get(edge.key)?.points ?? []));
  if (!line) return;
  createNode(
    doc,
    'agent',
    boxAround(centreOf(line), cardSize('agent')),
    (_, name) => sequence(updateEdge(edge.key, { to: name }), connect(name, edge.to)),
    true,
  );
}
