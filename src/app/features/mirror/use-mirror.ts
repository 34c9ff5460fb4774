import { startTransition, useEffect, useState } from 'react';
import { mirrorOf, otherFormat } from '@core/document/convert/mirror';
import { read } from '@core/document/read';
import type { Reading, Source } from '@core/model/reading';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { createExporter, timeAllowed } from '../convert/use-export';

/** A longer text is converted in a worker. */
const CONVERTED_IN_PAGE = 100_000;

/**
 * Gives the mirror of a reading, from its `converted` text if that is known. While the text cannot be read, the mirror
 * shows the last topology that could.
 */
export function createMirrorCache(doc: OpenDocument): (reading: Reading, converted?: Source) => Reading {
  const mirrors = new WeakMap<Reading, Reading>();
  let latest: Reading | undefined;
  return (reading, converted) => {
    const readable = reading.unreadable ? { ...reading, topology: doc.state().topology } : reading;
    latest = mirrors.get(reading) ?? (converted ? read(converted, latest) : mirrorOf(readable, latest));
    mirrors.set(reading, latest);
    return latest;
  };
}

/**
 * The reading to show the mirror of. It follows the document's a little later, so that an edit is drawn first, and in
 * a long text it skips the edits that come faster than they are converted. With `atOnce` it never lags.
 */
export function useMirroredReading(atOnce: boolean): Reading {
  const doc = useDocument();
  const latest = useDocumentState((state) => state.reading);
  const [mirrored, setMirrored] = useState(latest);
  const isBehind = mirrored !== latest;
  const mayLag = !atOnce && mirrored.source.format === latest.source.format;
  if (isBehind && !mayLag) setMirrored(latest);

  useEffect(() => {
    if (!isBehind) return undefined;
    const { source, unreadable } = latest;
    if (unreadable || source.text.length <= CONVERTED_IN_PAGE) return startTransition(() => setMirrored(latest));
    let isWanted = true;
    const callExporter = doc.workspace.part(createExporter);
    void callExporter(
      async (exporter) => (isWanted ? exporter.convert(source, otherFormat(source.format)) : undefined),
      timeAllowed(source.text),
    )
      // Past a limit there is no converted text. The mirror that is then made here says so.
      .catch(() => undefined)
      .then((converted) => {
        if (!isWanted) return;
        if (converted) doc.part(createMirrorCache)(latest, converted);
        setMirrored(latest);
      });
    return () => void (isWanted = false);
  }, [doc, latest, isBehind]);

  return mayLag ? mirrored : latest;
}
