import { FileInput } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { counted } from '@core/base/text/wording';
import { read } from '@core/document/read';
import { NO_FILES } from '@core/model/reading';
import { useDocumentState } from '../../workspace/hooks';
import { FileLink } from './FileLink';

/** What an `import` leads to, with the way there. */
export function ImportedFile({ file }: { readonly file: string }): ReactElement | undefined {
  const format = useDocumentState(({ reading }) => reading.source.format);
  const text = useDocumentState(({ reading }) => reading.source.files.get(file));
  const isLinked = useDocumentState(({ reading }) => reading.links.includes(file));
  const content = useMemo(() => {
    if (text === undefined) return undefined;
    const { name, nodes } = read({ format, text, files: NO_FILES }).topology;
    return `declares ${name === undefined ? '' : `"${name}", with `}${counted(nodes.length, 'node')} of its own.`;
  }, [format, text]);
  if (!isLinked) return undefined;
  return (
    <p className="callout" data-severity={content === undefined ? 'error' : 'info'}>
      <FileInput />
      <span>
        <FileLink file={file} /> {content ?? 'is missing.'}
      </span>
    </p>
  );
}
