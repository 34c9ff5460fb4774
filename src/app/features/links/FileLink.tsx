import type { ReactElement } from 'react';
import type { Place } from '@core/model/place';
import { useDocument } from '../../workspace/hooks';
import { openLink } from './open-file';
import './links.css';

/** The path of an included or imported file, which opens it, at `place` if it declares that. */
export function FileLink({ file, place }: { readonly file: string; readonly place?: Place }): ReactElement {
  const doc = useDocument();
  function open(): void {
    const span = place && doc.state().reading.locateElsewhere?.(place)?.span;
    openLink(doc, file, span && { from: span.from, to: span.from });
  }
  return (
    <button type="button" className="file-link" title={`Open ${file}`} onClick={open}>
      {file}
    </button>
  );
}
