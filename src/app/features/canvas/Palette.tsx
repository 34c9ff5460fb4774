import { memo, type ReactElement } from 'react';
import { create } from 'zustand';
import { kindLabel } from '@core/diagram/card-summary';
import type { NodeKind } from '@core/model/model';
import { nodeKindsOf } from '@core/model/vocabulary';
import { useDesigner } from '../../workspace/legacy';
import { KIND_ICONS } from '../../ui/icons';
import { addNodeInView, aimAt } from './gestures';

/** A browser hides a drag's data until the drop, but a gate must show its edge before that. */
export const useDraggedKind = create<{ kind?: NodeKind }>(() => ({}));

const HELP: Record<NodeKind, string> = {
  agent: 'A model that does one job.',
  action: 'A step that runs without a model.',
  gate: 'A check between two nodes. Drop it on an edge.',
  human: 'A person who must answer before the flow goes on.',
  group: 'Agents that talk a matter through in rounds.',
  orchestrator: 'The one model that runs the flow and its actions.',
};

function endDrag(): void {
  useDraggedKind.setState({ kind: undefined });
  aimAt(undefined);
}

export const Palette = memo(function Palette(): ReactElement {
  const format = useDesigner((state) => state.topology.format);
  return (
    <div className="palette" role="group" aria-label="Add a node">
      {nodeKindsOf(format).map((kind) => {
        const Icon = KIND_ICONS[kind];
        return (
          <button
            key={kind}
            data-tip={`${HELP[kind]} Click, or drag onto the canvas.`}
            data-tip-side="right"
            type="button"
            data-kind={kind}
            draggable
            onClick={() => addNodeInView(kind)}
            onDragStart={({ dataTransfer }) => {
              dataTransfer.setData('application/x-topology-node', kind);
              useDraggedKind.setState({ kind });
            }}
            onDragEnd={endDrag}
          >
            <span className="kind-icon">
              <Icon />
            </span>
            {kindLabel(format, kind)}
          </button>
        );
      })}
    </div>
  );
});
