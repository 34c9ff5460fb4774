// What a card has no room for: told inside it close up, and beside it under the pointer.
import { NodeToolbar, Position } from '@xyflow/react';
import { useEffect, useMemo, useState, type HTMLAttributes, type ReactNode } from 'react';
import { cardSummary, type CardSummary } from '@core/diagram/card-summary';
import type { Card } from '@core/diagram/diagram';
import { satelliteAt } from '@core/diagram/layers';
import { badgeColour, ICONS } from '@core/diagram/look';
import { textAt } from '@core/model/entries';
import { nodeAt } from '@core/model/lookup';
import { isFocusIn, OVERLAYS } from '../../ui/focus';
import { useDocumentState } from '../../workspace/hooks';
import { Glyph } from './Glyph';

const REST_MS = 500;
const HOVER = { gap: 14, narrowest: 140, widest: 300 };
const FIELDS_SHOWN = 8;

function useSummary({ key }: Card): CardSummary | undefined {
  const topology = useDocumentState((state) => state.topology);
  return useMemo(() => {
    const node = nodeAt(topology, key);
    if (node) return cardSummary(topology, node);
    const block = satelliteAt(topology, key)?.block;
    return block && { purpose: textAt(block.entries, 'description')?.slice(0, 220), fields: [], fieldsRole: 'Gives' };
  }, [topology, key]);
}

export function CloseUp({ card }: { readonly card: Card }): ReactNode {
  const { purpose, fields = [] } = useSummary(card) ?? {};
  const typed = fields.slice(0, FIELDS_SHOWN).map(({ name, type }) => `${name}: ${type}`);
  return (
    <>
      {purpose && <div className="card-detail card-more ellipsis">{purpose}</div>}
      {card.subtitle && typed.length > 0 && (
        <div className="card-detail card-more ellipsis">
          <code>{typed.join(', ')}</code>
        </div>
      )}
    </>
  );
}

/** The element that has the handlers, while the pointer rests on it. A press, a key or the wheel ends that, and an open menu prevents it. */
export function usePointerRest(): [Element | undefined, HTMLAttributes<HTMLElement>] {
  const [visit, setVisit] = useState<{ element: Element; isAtRest: boolean }>();
  const element = visit?.element;
  useEffect(() => {
    if (!element) return undefined;
    const timer = setTimeout(() => setVisit({ element, isAtRest: !isFocusIn(OVERLAYS) }), REST_MS);
    const listening = new AbortController();
    for (const type of ['pointerdown', 'keydown', 'wheel'])
      window.addEventListener(type, () => setVisit(undefined), { capture: true, signal: listening.signal });
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [element]);
  return [
    visit?.isAtRest ? element : undefined,
    {
      onPointerEnter({ buttons, pointerType, currentTarget }) {
        if (buttons === 0 && pointerType !== 'touch') setVisit({ element: currentTarget, isAtRest: false });
      },
      onPointerLeave: () => setVisit(undefined),
    },
  ];
}

interface HoverCardProps {
  readonly card: Card;
  /** The card's element, which says where there is room. */
  readonly beside: Element;
}

export function HoverCard({ card, beside }: HoverCardProps): ReactNode {
  const { purpose, fields = [], fieldsRole } = useSummary(card) ?? {};
  const { name, subtitle, flags = [], badges = [] } = card;
  const hasMoreToTell =
    Boolean(purpose ?? card.note ?? card.members) || fields.length + flags.length + badges.length > 0;
  const isShownWhole = [name, subtitle ?? ''].every((text) => beside.textContent.includes(text));
  const isCutOff = [...beside.querySelectorAll('.ellipsis')].some((row) => row.scrollWidth > row.clientWidth);
  if (!hasMoreToTell && isShownWhole && !isCutOff) return null;
  const own = beside.getBoundingClientRect();
  const pane = beside.closest('.react-flow')?.getBoundingClientRect() ?? own;
  const [left, right] = [own.left - pane.left, pane.right - own.right];
  const room = Math.max(left, right) - 2 * HOVER.gap;
  return (
    <NodeToolbar
      isVisible
      className="card-hover"
      role="tooltip"
      position={right > left ? Position.Right : Position.Left}
      align={pane.bottom - own.bottom > own.top - pane.top ? 'start' : 'end'}
      offset={HOVER.gap}
      style={{ zIndex: 1003, maxWidth: Math.min(Math.max(room, HOVER.narrowest), HOVER.widest) }}
    >
      <div>
        <strong>{name}</strong>
        <span className="muted">{subtitle?.slice(0, 200)}</span>
      </div>
      {card.note && <p className="card-hover-note">{card.note.slice(0, 1000)}</p>}
      {card.members && (
        <p>
          {card.members
            .slice(0, 30)
            .map((member) => member.name)
            .join(', ')}
        </p>
      )}
      {purpose && <p>{purpose}</p>}
      {fields.length > 0 && (
        <ul>
          <li className="muted">{fieldsRole}</li>
          {fields.slice(0, FIELDS_SHOWN).map((field) => (
            <li key={field.name}>
              <code>{field.name}</code> <span className="muted">{field.type}</span>
            </li>
          ))}
          {fields.length > FIELDS_SHOWN && <li className="muted">and {fields.length - FIELDS_SHOWN} more</li>}
        </ul>
      )}
      {flags.length + badges.length > 0 && (
        <ul className="muted">
          {flags.map(({ title }) => (
            <li key={title}>{title}</li>
          ))}
          {badges.map((badge) => (
            <li key={badge.text}>
              <Glyph shapes={ICONS[badge.icon]} size={11} colour={badgeColour(badge)} />
              {badge.text}
            </li>
          ))}
        </ul>
      )}
    </NodeToolbar>
  );
}
