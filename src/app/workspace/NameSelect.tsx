import type { ReactElement } from 'react';
import { TextInput } from '../ui/TextInput';
import { SettledSelect } from './SettledSelect';

/** Among more choices than this, typing is quicker than scrolling, and quicker to draw. */
export const LONGEST_MENU = 100;

interface NameSelectProps {
  readonly id: string;
  readonly names: readonly string[];
  /** May be none of the names: it is then shown, but cannot be chosen. */
  readonly value: string;
  /** The words for choosing no name, which gives an empty text. Without them a name must be chosen. */
  readonly none?: string;
  readonly onChoose: (name: string) => void;
}

/** A menu of names or, when they are many, a field that suggests them. */
export function NameSelect({ id, names, value, none, onChoose }: NameSelectProps): ReactElement {
  const known = new Set(none === undefined ? names : ['', ...names]);
  function commit(name: string): string | undefined {
    if (!known.has(name)) return `Nothing is named "${name}".`;
    onChoose(name);
    return undefined;
  }
  if (known.size > LONGEST_MENU)
    return <TextInput id={id} value={value} placeholder={none} suggestions={names} onCommit={commit} />;
  return (
    <SettledSelect id={id} className="input" value={value} onChoose={onChoose}>
      {[...new Set([...known, value])].map((name) => (
        <option key={name} value={name} disabled={!known.has(name)}>
          {name || none}
        </option>
      ))}
    </SettledSelect>
  );
}
