import { FileUp } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { FILE_PICKER_ID, openFiles } from './open';
import './files.css';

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
      void openFiles([...(event.dataTransfer?.files ?? [])]);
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
