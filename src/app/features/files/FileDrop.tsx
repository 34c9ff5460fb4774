import { FileUp } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { FILE_PICKER_ID, openFiles, openHandle } from './open';
import './files.css';

/** A drop's data is gone after the first `await`. One file or folder is saved in place where the browser can. */
async function openDropped({ files: [...files], items }: DataTransfer): Promise<void> {
  const item = files.length === 1 ? [...items].find(({ kind }) => kind === 'file') : undefined;
  const handle = await item?.getAsFileSystemHandle?.().catch(() => undefined);
  await (handle ? openHandle(handle) : openFiles(files));
}

/** The file picker, and the whole window as a place to drop files. */
export function FileDrop(): ReactElement {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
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
      if (event.dataTransfer) void openDropped(event.dataTransfer);
    });
    return () => listening.abort();
  }, []);
  return (
    <>
      <input
        id={FILE_PICKER_ID}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) void openFiles([...target.files]);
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
