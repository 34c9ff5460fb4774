import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { slice } from '@core/base/text/edit';
import { locationOf } from '@core/model/finding';
import { linkPath, textOf } from '@core/model/reading';
import type { Problem } from '../../workspace/state';
import { useDocument } from '../../workspace/hooks';
import { showLinkedFiles } from './LinkedFilesDialog';

/** The remedy for a missing linked file, whose problem is marked on the quoted path. */
export function SupplyFile({ problem }: { readonly problem: Problem }): ReactElement {
  const doc = useDocument();
  function supply(): void {
    const { file, span } = locationOf(problem);
    const written = slice(textOf(doc.state().reading.source, file), span);
    showLinkedFiles(linkPath(written.replace(/^["']|["']$/g, ''), file));
  }
  return (
    <div className="problem-fixes">
      <button type="button" className="problem-fix" onClick={supply}>
        <FolderOpen />
        Supply the file…
      </button>
    </div>
  );
}
