import { memo, type ReactElement } from 'react';
import { kindLabel } from '@core/diagram/card-summary';
import type { NodeKind } from '@core/model/model';
import { nodeKindsOf } from '@core/model/vocabulary';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { KIND_ICONS } from '../../ui/icons';
import { dragStateOf } from './drag-state';
import { addNodeInView } from './gestures';

const HELP: Record<NodeKind, string> = {
  agent: 'A model that does one job.',
  action: 'A step that runs without a model.',
  gate: 'A check between two nodes. Drop it on an edge.',
  human: 'A person who must answer before the flow goes on.',
  group: 'Agents that talk a matter through in rounds.',
  orchestrator: 'The one model that runs the flow and its actions.',
};

export const Palette = memo(function Palette(): ReactElement {
  const doc = useDocument();
  const format = useDocumentState((state) => state.topology.format);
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
            onClick={() => addNodeInView(doc, kind)}
            onDragStart={({ dataTransfer }) => {
              dataTransfer.setData('application/x-topology-node', kind);
              dragStateOf(doc).setState({ kind });
            }}
            onDragEnd={() => dragStateOf(doc).setState({ kind: undefined, target: undefined })}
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
