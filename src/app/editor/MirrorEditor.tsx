import { useDeferredValue, useMemo, type ReactElement } from 'react';
import { convert } from '@core/convert';
import type { FormatId } from '@core/topology/model';
import { useDesigner } from '../store/state';
import { CodeEditor } from './CodeEditor';

/** The document in the other format. */
export function MirrorEditor({ format }: { readonly format: FormatId }): ReactElement {
  const reading = useDeferredValue(useDesigner((state) => state.reading));
  const text = useMemo(() => convert(reading, format).source.text, [reading, format]);
  return <CodeEditor path={`mirror.${format}`} language={format} label="Converted text" text={text} />;
}
