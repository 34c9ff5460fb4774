import { CornerDownRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Use } from '@core/model/schema/usage';
import { schemaAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { useDocument } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { select } from '../../workspace/selection';
import { LongList } from '../../ui/LongList';
import { closeStudio, openStudio } from './studio-state';
import './uses.css';

function goTo(doc: OpenDocument, key: ElementKey): void {
  if (schemaAt(doc.state().topology, key)) return openStudio(doc, { key });
  closeStudio(doc);
  select(doc, [key]);
}

export function Uses({ uses, label }: { readonly uses: readonly Use[]; readonly label: string }): ReactElement {
  const doc = useDocument();
  return (
    <LongList className="schema-uses boxed" aria-label={label} items={uses} rowHeight={22}>
      {(use) => (
        <li>
          <button type="button" onClick={() => goTo(doc, use.key)}>
            <CornerDownRight />
            {use.label}
          </button>
        </li>
      )}
    </LongList>
  );
}
