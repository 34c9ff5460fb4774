import { FileUp } from 'lucide-react';
import { useLayoutEffect, useState, type ReactElement } from 'react';
import { useWorkspace } from '../../workspace/hooks';
import type { Workspace } from '../../workspace/workspace';
import { FILE_PICKER_ID, notifyError } from './open';
import { openFiles, openHandle } from './open-files';
import './files.css';

/** A drop's data is gone after the first `await`. One file or folder is saved in place where the browser can. */
async function openDropped(workspace: Workspace, { files: [...files], items }: DataTransfer): Promise<void> {
  const item = files.length === 1 ? [...items].find(({ kind }) => kind === 'file') : undefined;
  const handle = await item?.getAsFileSystemHandle?.().catch(() => undefined);
  await (handle ? openHandle(workspace, handle) : openFiles(workspace, files));
}

/** The file picker, and the whole window as a place to drop files. */
export function FileDrop(): ReactElement {
  const workspace = useWorkspace();
  const [isOver, setIsOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      window.addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && handle(event), {
        capture: true,
        signal: listening.signal,
      });
    on('dragover', (event) => {
      event.preventDefault();
      setIsOver(true);
    });
    on('dragleave', ({ relatedTarget }) => setIsOver(relatedTarget !== null));
    on('drop', (event) => {
      event.preventDefault();
      setIsOver(false);
      if (event.dataTransfer) openDropped(workspace, event.dataTransfer).catch(notifyError);
    });
    return () => listening.abort();
  }, [workspace]);
  return (
    <>
      <input
        id={FILE_PICKER_ID}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) openFiles(workspace, [...target.files]).catch(notifyError);
          target.value = '';
        }}
      />
      {isOver && (
        <div className="file-drop">
          <FileUp /> Drop to open
        </div>
      )}
    </>
  );
}
