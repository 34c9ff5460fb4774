import { Command } from 'cmdk';
import { Plus } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useRef, useState, type ReactElement } from 'react';
import type { Row } from '@core/model/rows';
import { Button } from '../../ui/Button';
import { labelFor } from './choices';

interface AddFieldMenuProps {
  readonly noun: string;
  readonly rows: readonly Row[];
  readonly onChoose: (row: Row) => void;
}

/** A match in the name counts for more than one in the help. */
function rank(key: string, search: string, [label = '', help = '']: string[] = []): number {
  const wanted = search.toLowerCase().trim();
  if (key.startsWith(wanted)) return 1;
  return `${key} ${label}`.toLowerCase().includes(wanted) ? 0.8 : Number(help.toLowerCase().includes(wanted)) / 4;
}

export function AddFieldMenu({ noun, rows, onChoose }: AddFieldMenuProps): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const hasChosen = useRef(false);

  function choose(row: Row): void {
    hasChosen.current = true;
    setIsOpen(false);
    onChoose(row);
  }

  // After a choice the new field takes the focus.
  function keepFocusOnChoice(event: Event): void {
    if (hasChosen.current) event.preventDefault();
    hasChosen.current = false;
  }

  return (
    <Popover.Root open={isOpen} onOpenChange={setIsOpen}>
      <Popover.Trigger asChild>
        <Button tone="quiet" className="add" icon={Plus}>
          Add {noun}
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="menu search-menu nokey"
          aria-label={`Add ${noun}`}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={keepFocusOnChoice}
        >
          <Command label={`Search for a ${noun}`} filter={rank}>
            <Command.Input className="input" placeholder="Search…" data-own-undo />
            <Command.List>
              <Command.Empty className="empty">Nothing matches.</Command.Empty>
              {rows.map((row) => {
                const label = row.label ?? (row.key === '*' ? 'A name of your own' : labelFor(row.key));
                return (
                  <Command.Item
                    key={row.key}
                    className="menu-item"
                    value={row.key}
                    keywords={[label, row.help]}
                    onSelect={() => choose(row)}
                  >
                    <span>
                      {label}
                      <small>{row.help}</small>
                    </span>
                  </Command.Item>
                );
              })}
            </Command.List>
          </Command>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
