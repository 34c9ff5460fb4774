import type { ReactElement, ReactNode } from 'react';
import { cardName, otherEnd, satelliteAt, tiesOf } from '@core/diagram/layers';
import { nodeAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { Section } from '../../ui/Field';
import { KIND_ICONS } from '../../ui/icons';
import { LongList } from '../../ui/LongList';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { select } from '../../workspace/selection';
import './summary.css';

/** The name of a node or a satellite, with its icon. A click selects it. */
export function CardButton({ card, note }: { readonly card: ElementKey; readonly note?: string }): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const kind = (nodeAt(topology, card) ?? satelliteAt(topology, card))?.kind ?? 'missing';
  const Icon = KIND_ICONS[kind];
  return (
    <button type="button" className="node-button" data-kind={kind} onClick={() => select(doc, [card])}>
      <Icon /> <span>{cardName(topology, card)}</span> {note && <small className="muted">{note}</small>}
    </button>
  );
}

/** All that a card is tied to besides the flow, whichever layers are on. */
export function Connections({ card }: { readonly card: ElementKey }): ReactNode {
  const ties = tiesOf(
    useDocumentState((state) => state.topology),
    card,
  );
  if (ties.length === 0) return null;
  return (
    <Section title="Connections">
      <LongList aria-label="Connections" items={ties} rowHeight={28}>
        {(tie) => (
          <li>
            <CardButton
              card={otherEnd(tie, card)}
              note={tie.source === card ? `it ${tie.verb} this` : `${tie.verb} it`}
            />
          </li>
        )}
      </LongList>
    </Section>
  );
}
