import { useMemo, type ReactElement } from 'react';
import { lineColumnFinder, lineEnd, lineStart } from '@core/base/text/lines';
import { counted } from '@core/base/text/wording';
import type { Use } from '@core/document/across-files';
import { groupBy } from '@core/model/lookup';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { LongList } from '../../ui/LongList';
import { useDocument } from '../hooks';
import './rename.css';

const CONTEXT = 50;

function UsesDialog({ uses, onClose }: { readonly uses: readonly Use[]; readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  const files = useMemo(() => [...groupBy(uses, ({ path }) => path).values()], [uses]);
  const rows = useMemo(
    () =>
      files
        .toSorted((a, b) => Number(b.some(({ declares }) => declares)) - Number(a.some(({ declares }) => declares)))
        .flatMap((inFile) => {
          const find = lineColumnFinder(inFile[0]?.text ?? '');
          return inFile.map((use, index) => ({ ...use, line: find(use.from).line, isFirst: index === 0 }));
        }),
    [files],
  );
  return (
    <Dialog
      title={`References to "${uses[0]?.named.name}"`}
      description={`${counted(uses.length, 'place')} in ${counted(files.length, 'file')}.`}
      onClose={onClose}
    >
      <LongList className="uses" aria-label="References" items={rows} rowHeight={40}>
        {({ path, text, from, to, line, declares, isFirst }) => (
          <li>
            {isFirst && <h3 className="ellipsis">{path}</h3>}
            <button
              type="button"
              className="numbered-line"
              title={`${path}, line ${line}`}
              onClick={() => {
                onClose();
                doc.events.fileWanted.emit({ path, span: { from, to } });
              }}
            >
              <code className="muted">{line}</code>
              <code className="ellipsis spacer">
                {text.slice(Math.max(lineStart(text, from), from - CONTEXT), from).trimStart()}
                <mark>{text.slice(from, to)}</mark>
                {text.slice(to, Math.min(lineEnd(text, to), to + CONTEXT))}
              </code>
              {declares && <span className="tag">declaration</span>}
            </button>
          </li>
        )}
      </LongList>
    </Dialog>
  );
}

export function showUses(uses: readonly Use[]): void {
  showDialog((close) => <UsesDialog uses={uses} onClose={close} />);
}
