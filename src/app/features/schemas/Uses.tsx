import { CornerDownRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Use } from '@core/model/schema/usage';
import { schemaAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { select, designer } from '../../workspace/legacy';
import { LongList } from '../../ui/LongList';
import { closeStudio, openStudio } from './studio-state';
import './uses.css';

function goTo(key: ElementKey): void {
  if (schemaAt(designer().topology, key)) return openStudio({ key });
  closeStudio();
  select([key]);
}

export function Uses({ uses, label }: { readonly uses: readonly Use[]; readonly label: string }): ReactElement {
  return (
    <LongList className="schema-uses boxed" aria-label={label} items={uses} rowHeight={22}>
      {(use) => (
        <li>
          <button type="button" onClick={() => goTo(use.key)}>
            <CornerDownRight />
            {use.label}
          </button>
        </li>
      )}
    </LongList>
  );
}
