import { useDeferredValue, useMemo, type ReactElement } from 'react';
import { mirrorOf } from '@core/convert/mirror';
import type { FormatId } from '@core/topology/model';
import { useDesigner } from '../store/state';
import { CodeEditor } from './CodeEditor';

/** The document in the other format. */
export function MirrorEditor({ format }: { readonly format: FormatId }): ReactElement {
  const reading = useDeferredValue(useDesigner((state) => state.reading));
  const text = useMemo(() => mirrorOf(reading).source.text, [reading]);
  return <CodeEditor path={`mirror.${format}`} language={format} label="Converted text" text={text} />;
}
