import { Handle, Position, useUpdateNodeInternals, type NodeProps } from '@xyflow/react';
import { Braces, LogIn } from 'lucide-react';
import { memo, useEffect, useRef, type ReactElement } from 'react';
import { useShallow } from 'zustand/shallow';
import { cardSummary, kindLabel } from '@core/diagram/card-summary';
import { RunMark, useMark } from '../dry-run/CanvasMarks';
import { NOT_WIRED_YET } from '../problems/checking';
import { ProblemBadge, worstSeverity } from '../problems/ProblemBadge';
import { CardFiles } from '../explore/CardFiles';
import { useDesigner } from '../../workspace/legacy';
import { KIND_ICONS } from '../../ui/icons';
import type { CardNode } from './elements';
import { useDropTarget } from './gestures';
import { NameEditor } from './NameEditor';

function Handles({ id }: { readonly id: string }): ReactElement {
  const isDown = useDesigner((state) => state.arrangement.direction === 'down');
  const remeasure = useUpdateNodeInternals();
  const measuredFor = useRef(isDown);
  useEffect(() => {
    if (measuredFor.current !== isDown) remeasure(id);
    measuredFor.current = isDown;
  }, [id, isDown, remeasure]);
  return (
    <>
      <Handle type="target" position={isDown ? Position.Top : Position.Left} />
      <Handle type="source" position={isDown ? Position.Bottom : Position.Right} />
    </>
  );
}

export const FarEnd = memo(Handles);

export const CardView = memo(function CardView({ id, data: { card } }: NodeProps<CardNode>): ReactElement {
  const { key, kind, name } = card;
  const { detail, schema, schemaRole, file, isEntry } = useDesigner(
    useShallow((state) => cardSummary(state.topology, key)),
  );
  const label = useDesigner((state) => kindLabel(state.topology.format, kind));
  const severity = useDesigner((state) => worstSeverity(state, key));
  const isUnwired = useDesigner((state) => state.report.byKey.get(key)?.some(({ rule }) => rule === NOT_WIRED_YET));
  const isRenaming = useDesigner((state) => state.renaming === key);
  const isTarget = useDropTarget((target) => target.key === key);
  const mark = useMark(key);
  const Icon = KIND_ICONS[kind];
  const SchemaIcon = schemaRole === 'takes' ? LogIn : Braces;
  const flag = file ?? (isUnwired ? 'Not connected' : isEntry ? 'Entry' : undefined);
  return (
    <div
      className="card"
      data-kind={kind}
      data-run={mark?.state}
      data-severity={severity}
      data-unwired={isUnwired || undefined}
      data-drop-target={isTarget || undefined}
    >
      <div className="card-head">
        <span className="kind-icon">
          <Icon />
        </span>
        <div className="card-text">
          {isRenaming ? (
            <NameEditor card={card} />
          ) : (
            <div className="card-name ellipsis" title={name}>
              {name || '(no name)'}
            </div>
          )}
          <div className="card-detail ellipsis">{detail ? `${label} · ${detail}` : label}</div>
        </div>
      </div>
      {schema && (
        <div className="card-schema" title={`It ${schemaRole} ${schema}`}>
          <SchemaIcon />
          <span className="ellipsis">{schema}</span>
        </div>
      )}
      <CardFiles elementKey={key} />
      {flag && <span className="card-flag ellipsis">{flag}</span>}
      <RunMark mark={mark} />
      <ProblemBadge elementKey={key} />
      <Handles id={id} />
    </div>
  );
});
