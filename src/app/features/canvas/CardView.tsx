import { Handle, Position, useUpdateNodeInternals, type NodeProps } from '@xyflow/react';
import { Braces, LogIn } from 'lucide-react';
import { memo, useEffect, useRef, type ReactElement } from 'react';
import { useShallow } from 'zustand/shallow';
import { cardSummary, kindLabel } from '@core/diagram/card-summary';
import { useDocumentState } from '../../workspace/hooks';
import { KIND_ICONS } from '../../ui/icons';
import { useMark } from './decoration';
import { useIsDropTarget } from './drag-state';
import type { CardNode } from './elements';
import { CardBadges, MarkTag } from './MarkTag';
import { NameEditor } from './NameEditor';

function Handles({ id }: { readonly id: string }): ReactElement {
  const isDown = useDocumentState((state) => state.arrangement.direction === 'down');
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
  const { detail, schema, schemaRole, file, isEntry } = useDocumentState(
    useShallow((state) => cardSummary(state.topology, key)),
  );
  const label = useDocumentState((state) => kindLabel(state.topology.format, kind));
  const isRenaming = useDocumentState((state) => state.renaming === key);
  const isTarget = useIsDropTarget(key);
  const mark = useMark(key);
  const Icon = KIND_ICONS[kind];
  const SchemaIcon = schemaRole === 'takes' ? LogIn : Braces;
  const flag = file ?? (mark?.isUnwired ? 'Not connected' : isEntry ? 'Entry' : undefined);
  return (
    <div
      className="card"
      data-kind={kind}
      data-run={mark?.state}
      data-severity={mark?.severity}
      data-unwired={mark?.isUnwired || undefined}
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
      <CardBadges elementKey={key} />
      {flag && <span className="card-flag ellipsis">{flag}</span>}
      <MarkTag mark={mark} />
      <Handles id={id} />
    </div>
  );
});
