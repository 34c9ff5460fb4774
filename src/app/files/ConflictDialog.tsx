import type { ReactElement } from 'react';
import { MAIN_FILE } from '@core/served';
import { useDesigner } from '../store/state';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { settleConflict, useDisk } from './disk';
import { textIn } from './served';
import './files.css';

export function ConflictDialog(): ReactElement | null {
  const [conflict] = useDisk((disk) => disk.conflicts);
  const fileName = useDesigner((state) => state.document?.fileName);
  const mine = useDesigner((state) => conflict && textIn(state.reading.source, conflict.path));
  if (!conflict) return null;
  const footer = (
    <>
      <Button onClick={() => settleConflict(conflict, 'disk')}>Take the text on disk</Button>
      <Button tone="primary" onClick={() => settleConflict(conflict, 'page')}>
        Keep my text
      </Button>
    </>
  );
  return (
    <Dialog
      title={`${conflict.path === MAIN_FILE ? fileName : conflict.path} changed on disk`}
      description="You changed it here too, so nothing was overwritten. If you keep your text, the next save replaces the file. If you take the other, undo brings yours back."
      size="large"
      onClose={() => useDisk.setState({ conflicts: [] })}
      footer={footer}
    >
      <div className="conflict">
        <h3>On disk</h3>
        <h3>Here</h3>
        <pre tabIndex={0}>{conflict.text}</pre>
        <pre tabIndex={0}>{mine}</pre>
      </div>
    </Dialog>
  );
}
