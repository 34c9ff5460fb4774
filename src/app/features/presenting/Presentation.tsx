import { ChevronDown, ChevronLeft, ChevronRight, Play, Workflow, X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import type { Scenario } from '@core/dry-run/scenario';
import { isRefusal } from '@core/model/command';
import type { ElementKey } from '@core/model/model';
import { Button, IconButton } from '../../ui/Button';
import { isFocusIn } from '../../ui/focus';
import { Menu, MenuItem } from '../../ui/Menu';
import { useFocusReturn } from '../../ui/use-focus-return';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { scenariosOf } from '../dry-run/scenarios';
import { OpeningCaption, StopCaption } from './Captions';
import { Stage } from './Stage';
import { useTour } from './use-tour';
import './presenting.css';

/** A presenter's remote control sends Page Up and Page Down. */
const STEPS = new Map([
  ...['ArrowRight', 'ArrowDown', 'PageDown', ' '].map((key) => [key, 1] as const),
  ...['ArrowLeft', 'ArrowUp', 'PageUp'].map((key) => [key, -1] as const),
  ['Home', -Infinity],
  ['End', Infinity],
]);

const nameOf = ({ name }: Scenario, index: number): string => name ?? `Scenario ${index + 1}`;

/** It only reads: the document, its selection and the view of the canvas are as they were when it closes. */
export function Presentation({ onClose }: { readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  const kept = useDocumentState(scenariosOf);
  const scenarios = isRefusal(kept) ? [] : kept;
  const [chosen, setChosen] = useState(-1);
  const scenario = scenarios[chosen];
  const tour = useTour(scenario);
  const { stops } = tour;
  /** 0 is the whole picture, and the stops count from 1. */
  const [wanted, setWanted] = useState(() => {
    const { selection } = doc.state();
    return selection.length === 1 ? stops.findIndex(({ node }) => node.key === selection[0]) + 1 : 0;
  });
  const place = Math.min(wanted, stops.length);
  const stop = stops[place - 1];
  const [page, returnFocus] = [useRef<HTMLDivElement>(null), useFocusReturn()];
  const step = (by: number): void => setWanted(Math.max(0, Math.min(stops.length, place + by)));

  function onKeyDown(event: KeyboardEvent): void {
    const by = STEPS.get(event.key);
    const isForControl =
      event.defaultPrevented || isFocusIn('[role="menu"]') || (event.key === ' ' && event.target !== page.current);
    if (by === undefined || isForControl || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(by);
  }

  /** Of a node that a scenario visits several times, the next visit. */
  function goToCard(key: ElementKey): void {
    const folded = doc.state().diagram.cards.find((card) => card.key === key)?.members;
    const keys = new Set(folded?.map((member) => member.key) ?? [key]);
    const places = stops.flatMap(({ node }, index) => (keys.has(node.key) ? [index + 1] : []));
    setWanted(places.find((other) => other > place) ?? places[0] ?? place);
  }

  function choose(index: number): void {
    setChosen(index);
    setWanted(0);
  }

  function focusPage(event: Event): void {
    event.preventDefault();
    page.current?.focus();
  }

  const scenarioName = scenario && nameOf(scenario, chosen);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Content
          ref={page}
          className="presentation nokey"
          aria-describedby={undefined}
          onOpenAutoFocus={focusPage}
          onCloseAutoFocus={returnFocus}
          onInteractOutside={(event) => event.preventDefault()}
          onKeyDown={onKeyDown}
        >
          <Dialog.Title className="visually-hidden">Presentation</Dialog.Title>
          <Stage stop={stop} firstStop={stops[0]} onPick={goToCard} />
          <div className="presentation-side">
            <div className="presentation-progress" style={{ scale: `${place / Math.max(1, stops.length)} 1` }} />
            <div className="presentation-words" role="region" aria-label="Caption" aria-live="polite" tabIndex={0}>
              {stop ? (
                <StopCaption key={place} stop={stop} />
              ) : (
                <OpeningCaption tour={tour} scenarioName={scenarioName} />
              )}
            </div>
            <div className="presentation-bar">
              <IconButton
                icon={ChevronLeft}
                label="Back"
                data-repeatable
                aria-disabled={place === 0}
                onClick={() => step(-1)}
              />
              <span className="presentation-count">{stop ? `${place} of ${stops.length}` : 'Overview'}</span>
              <IconButton
                icon={ChevronRight}
                label="Next"
                data-repeatable
                aria-disabled={place === stops.length}
                onClick={() => step(1)}
              />
              <span className="spacer" />
              {scenarios.length > 0 && (
                <Menu
                  onCloseAutoFocus={focusPage}
                  trigger={
                    <Button tone="quiet" className="presentation-choice">
                      <span className="ellipsis">{scenarioName ?? 'The whole flow'}</span> <ChevronDown />
                    </Button>
                  }
                >
                  <MenuItem icon={Workflow} onSelect={() => choose(-1)}>
                    The whole flow
                  </MenuItem>
                  {scenarios.map((other, index) => (
                    <MenuItem key={index} icon={Play} onSelect={() => choose(index)}>
                      {nameOf(other, index)}
                    </MenuItem>
                  ))}
                </Menu>
              )}
              <IconButton icon={X} label="Stop presenting" onClick={onClose} />
            </div>
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
