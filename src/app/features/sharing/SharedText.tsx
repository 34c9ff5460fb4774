import type { ReactElement } from 'react';
import { MAIN_FILE, nameOnDisk, textsOf } from '@core/document/texts';
import { spanOfElement } from '../../workspace/elements';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Section } from '../../ui/Field';

const scrollTo = (mark: HTMLElement | null): void => mark?.scrollIntoView({ block: 'start' });

/** The document's files, open at the selected element. */
export function SharedText({ fileName }: { readonly fileName: string }): ReactElement {
  const doc = useDocument();
  const reading = useDocumentState((state) => state.reading);
  const key = useDocumentState((state) => state.selection[0]);
  const span = key === undefined ? undefined : spanOfElement(doc.state(), key);
  return (
    <>
      {[...textsOf(reading.source)].map(([path, text]) => (
        <Section key={path} title={nameOnDisk(path, fileName)}>
          <pre className="shared-text">
            {span && path === MAIN_FILE ? (
              <>
                {text.slice(0, span.from)}
                <mark key={key} ref={scrollTo}>
                  {text.slice(span.from, span.to)}
                </mark>
                {text.slice(span.to)}
              </>
            ) : (
              text
            )}
          </pre>
        </Section>
      ))}
    </>
  );
}
