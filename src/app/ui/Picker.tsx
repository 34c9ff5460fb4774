import { Command } from 'cmdk';
import { Search, type LucideIcon } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useRef, useState, type CSSProperties, type ReactElement, type ReactNode } from 'react';
import { useFocusReturn } from './use-focus-return';
import './picker.css';

export interface Choice {
  readonly id: string;
  readonly icon: LucideIcon;
  readonly label: string;
  /** Words that find it too, in lower case. */
  readonly otherWords?: string;
  readonly note?: string;
  /** A second line, for what the choice will do. */
  readonly detail?: string;
  /** It is shown for the reason in its detail, and cannot be chosen. */
  readonly isRefused?: boolean;
  readonly run: () => unknown;
}

interface PickerProps {
  readonly title: string;
  readonly placeholder: string;
  /** The choices for what has been typed, under their headings. */
  readonly choicesFor: (search: string) => Record<string, readonly Choice[]>;
  /** A line under the list. */
  readonly hint?: ReactNode;
  /** A point of the screen to open beside. The page then stays undimmed, so that the place can be seen. */
  readonly at?: { readonly x: number; readonly y: number };
  readonly onClose: () => void;
}

const SHOWN_OF_A_GROUP = 60;

const headingOf = (name: string, count: number): string =>
  count > SHOWN_OF_A_GROUP
    ? `${name}: the best ${SHOWN_OF_A_GROUP} of ${count.toLocaleString('en')}. Type to narrow them down.`
    : name;

/** The choices in which each word of the search occurs, those that start with it first. */
export function matching(choices: readonly Choice[], search: string): Choice[] {
  const wanted = search.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const rank = ({ label }: Choice): number =>
    Number(label.toLowerCase() === wanted) + Number(label.toLowerCase().startsWith(wanted));
  return choices
    .filter(({ label, otherWords = '' }) =>
      words.every((word) => `${label.toLowerCase()} ${otherWords}`.includes(word)),
    )
    .toSorted((a, b) => rank(b) - rank(a));
}

/** A searchable list in a dialog. The choice runs once the focus is back where it was. */
export function Picker({ title, placeholder, choicesFor, hint, at, onClose }: PickerProps): ReactElement {
  const [search, setSearch] = useState('');
  const chosen = useRef<Choice>(undefined);
  const returnFocus = useFocusReturn();
  const groups = Object.entries(choicesFor(search)).filter(([, choices]) => choices.length > 0);

  function choose(choice: Choice): void {
    chosen.current = choice;
    onClose();
  }

  function afterClosing(event: Event): void {
    returnFocus(event);
    chosen.current?.run();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="dialog-overlay" data-clear={at && ''} />
        <Dialog.Content
          className="dialog picker nokey"
          data-beside={at && ''}
          style={at && ({ '--x': `${at.x}px`, '--y': `${at.y}px` } as CSSProperties)}
          aria-describedby={undefined}
          onCloseAutoFocus={afterClosing}
        >
          <Dialog.Title className="visually-hidden">{title}</Dialog.Title>
          <Command label={title} shouldFilter={false} vimBindings={false} loop>
            <div className="picker-search">
              <Search />
              <Command.Input value={search} onValueChange={setSearch} placeholder={placeholder} data-own-undo />
            </div>
            <Command.List>
              {groups.map(([heading, choices]) => (
                <Command.Group key={heading} heading={headingOf(heading, choices.length)}>
                  {choices.slice(0, SHOWN_OF_A_GROUP).map((choice) => (
                    <Command.Item
                      key={choice.id}
                      value={choice.id}
                      className="menu-item"
                      disabled={choice.isRefused}
                      onSelect={() => choose(choice)}
                    >
                      <choice.icon />
                      <span className="ellipsis">
                        {choice.label}
                        {choice.detail && <small>{choice.detail}</small>}
                      </span>
                      {choice.note && <kbd className="ellipsis">{choice.note}</kbd>}
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
            </Command.List>
            {groups.length === 0 && (
              <p className="empty" role="status">
                Nothing matches.
              </p>
            )}
            {hint && <p className="picker-hint">{hint}</p>}
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
