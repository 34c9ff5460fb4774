// React Flow with its default nodes and edges, as the measure that the canvas is held against.
import { ReactFlow, type Edge, type Node } from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { createRoot } from 'react-dom/client';

Object.assign(window, {
  show: ({ nodes, edges }: { nodes: Node[]; edges: Edge[] }) =>
    createRoot(document.getElementById('root')!).render(
      <ReactFlow defaultNodes={nodes} defaultEdges={edges} minZoom={0.0005} fitView />,
    ),
});
