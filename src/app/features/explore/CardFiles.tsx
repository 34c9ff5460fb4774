import type { ReactNode } from 'react';
import { shortName } from '@core/explore/data-flow';
import { listAt } from '@core/model/entries';
import { nodeAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { useDocumentState } from '../../workspace/hooks';
import { useLens } from './lens';

function Rows({ elementKey }: { readonly elementKey: ElementKey }): ReactNode {
  const entries = useDocumentState((state) => nodeAt(state.topology, elementKey)?.entries);
  return ['reads', 'writes'].map((key) => {
    const paths = listAt(entries ?? [], key);
    return (
      paths.length > 0 && (
        <div key={key} className="card-files" title={paths.join('\n')}>
          <span>{key}</span> <span className="ellipsis">{paths.map(shortName).join(', ')}</span>
        </div>
      )
    );
  });
}

/** What a card reads and writes, while the data flow is shown. */
export function CardFiles({ elementKey }: { readonly elementKey: ElementKey }): ReactNode {
  return useLens((lens) => lens.showsData) && <Rows elementKey={elementKey} />;
}
