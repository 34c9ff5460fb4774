import { CornerDownRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Use } from '@core/schema/usage';
import { schemaAt } from '@core/topology/lookup';
import type { ElementKey } from '@core/topology/model';
import { select } from '../store/selection';
import { designer } from '../store/state';
import { closeStudio, openStudio } from './studio-state';

const MOST_SHOWN = 50;

function goTo(key: ElementKey): void {
  if (schemaAt(designer().topology, key)) return openStudio({ key });
  closeStudio();
  select([key]);
}

export function Uses({ uses, label }: { readonly uses: readonly Use[]; readonly label: string }): ReactElement {
  return (
    <ul className="schema-uses" aria-label={label}>
      {uses.slice(0, MOST_SHOWN).map((use, index) => (
        <li key={index}>
          <button type="button" onClick={() => goTo(use.key)}>
            <CornerDownRight />
            {use.label}
          </button>
        </li>
      ))}
      {uses.length > MOST_SHOWN && <li className="hint">and {uses.length - MOST_SHOWN} more</li>}
    </ul>
  );
}
