import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { slice } from '@core/base/text/edit';
import type { Problem } from '../../workspace/state';
import { useDocument } from '../../workspace/hooks';
import { showLinkedFiles } from './LinkedFilesDialog';

/** The remedy for a missing linked file, whose problem is marked on the quoted path. */
export function SupplyFile({ problem }: { readonly problem: Problem }): ReactElement {
  const doc = useDocument();
  const supply = (): void => showLinkedFiles(slice(doc.state().reading.source.text, problem.span).slice(1, -1));
  return (
    <div className="problem-fixes">
      <button type="button" className="problem-fix" onClick={supply}>
        <FolderOpen />
        Supply the file…
      </button>
    </div>
  );
}
