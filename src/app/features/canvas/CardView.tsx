import { Handle, useViewportStore, type NodeProps } from '@xyflow/react';
import { memo, type ReactElement, type ReactNode } from 'react';
import { faceOf, largestNameSize, type Face } from '@core/diagram/card-face';
import { isSatellite, type Card } from '@core/diagram/diagram';
import { badgeColour, CARD_LOOKS, FLAG_LOOKS, ICONS } from '@core/diagram/look';
import { hasTodo } from '@core/model/notes';
import { useDocumentState } from '../../workspace/hooks';
import { CloseUp, HoverCard, usePointerRest } from './CardDetails';
import { useCardMark } from './decoration';
import { useIsDropTarget } from './drag-state';
import type { CardNode } from './elements';
import { Glyph } from './Glyph';
import { HANDLE_SIDES } from './handles';
import { cardVariables, flagVariables, placeOf } from './look-variables';
import { CardBadges, MarkTag } from './MarkTag';
import { NameEditor } from './NameEditor';
import { NoteRow } from './NoteViews';
import { useIsInSight } from './use-in-sight';

/** From afar a card shows its name alone, in larger type. Close up, smaller type makes room for more. */
type Detail = 'name' | 'usual' | 'close';
const detailAt = (zoom: number): Detail => (zoom < 0.6 ? 'name' : zoom < 1.5 ? 'usual' : 'close');

function Handles(): ReactElement {
  const sides = useDocumentState((state) => HANDLE_SIDES[state.arrangement.direction]);
  return (
    <>
      <Handle type="target" position={sides.target} />
      <Handle type="source" position={sides.source} />
    </>
  );
}

/** Stands in for a card out of sight. React Flow looks for handles in each new card, and without them drops its lines. */
const OUT_OF_SIGHT = (
  <div className="out-of-sight">
    <Handles />
  </div>
);

function Shape({ card }: { readonly card: Card }): ReactElement {
  const { outline, trim } = CARD_LOOKS[card.kind];
  const path = outline(card);
  return (
    <svg className="card-shape" width={card.width} height={card.height} aria-hidden>
      <path className="card-halo" d={path} />
      <path className="card-outline" d={path} />
      {trim && <path className="card-trim" d={trim(card)} />}
    </svg>
  );
}

/** The icon, the flags and the badges. */
function Signs({ card: { kind }, face }: { readonly card: Card; readonly face: Face }): ReactNode {
  return (
    <>
      <span className="card-icon" data-tile={CARD_LOOKS[kind].tile} style={placeOf(face.icon)}>
        <Glyph shapes={ICONS[kind]} size={16} />
      </span>
      {face.flags.map(({ role, text, title, box }) => {
        const { colour, icon, isSolid } = FLAG_LOOKS[role];
        return (
          <span
            key={title}
            className="card-flag"
            data-solid={isSolid}
            style={{ ...placeOf(box), ...flagVariables(colour) }}
          >
            {icon && <Glyph shapes={icon} size={isSolid ? 8 : 10} />}
            <span className="ellipsis">{text}</span>
          </span>
        );
      })}
      {face.badges.map((badge, index) => (
        <span key={index} className="card-badge" role="img" aria-label={badge.text} style={placeOf(badge.box)}>
          {'count' in badge ? badge.count : <Glyph shapes={ICONS[badge.icon]} size={10} colour={badgeColour(badge)} />}
        </span>
      ))}
    </>
  );
}

const WholeCard = memo(function WholeCard({ card }: { readonly card: Card }): ReactElement {
  const { key, kind, nameRows, subtitle } = card;
  const isRenaming = useDocumentState((state) => state.renaming === key);
  const detail = useViewportStore(({ transform: [, , zoom] }) => (isRenaming ? 'usual' : detailAt(zoom)));
  const isTarget = useIsDropTarget(key);
  const mark = useCardMark(card);
  const [pointedAt, pointerHandlers] = usePointerRest();
  const face = faceOf(card);
  const textPlace = detail === 'close' ? { ...face.text, y: 0, height: card.height } : face.text;
  return (
    <div
      className="card"
      data-kind={kind}
      data-satellite={isSatellite(kind) || undefined}
      data-detail={detail}
      data-todo={hasTodo(card.note) || undefined}
      data-run={mark?.state}
      data-severity={mark?.severity}
      data-unwired={mark?.isUnwired || undefined}
      data-drop-target={isTarget || undefined}
      style={cardVariables(CARD_LOOKS[kind])}
      {...pointerHandlers}
    >
      <Shape card={card} />
      <div className="card-text" style={detail === 'name' ? undefined : placeOf(textPlace)}>
        {isRenaming ? (
          <NameEditor card={card} />
        ) : (
          <div className="card-name" style={detail === 'name' ? { fontSize: largestNameSize(card) } : undefined}>
            {nameRows.map((row, index) => (
              <span key={index}>{row}</span>
            ))}
          </div>
        )}
        {subtitle && detail !== 'name' && <div className="card-detail ellipsis">{face.subtitle}</div>}
        {detail !== 'name' && <NoteRow note={card.note} />}
        {detail === 'close' && <CloseUp card={card} />}
      </div>
      {detail !== 'name' && <Signs card={card} face={face} />}
      {detail !== 'name' && mark?.isUnwired && <span className="card-unwired">Not connected</span>}
      <CardBadges elementKey={key} />
      <MarkTag mark={mark} />
      <Handles />
      {pointedAt && !isRenaming && <HoverCard card={card} beside={pointedAt} />}
    </div>
  );
});

export const CardView = memo(function CardView(node: NodeProps<CardNode>): ReactElement {
  const { data, selected, positionAbsoluteX, positionAbsoluteY } = node;
  const box = { x: positionAbsoluteX, y: positionAbsoluteY, width: data.card.width, height: data.card.height };
  return useIsInSight([box]) || selected ? <WholeCard card={data.card} /> : OUT_OF_SIGHT;
});
