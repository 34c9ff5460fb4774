import { Tabs } from 'radix-ui';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { LANGUAGES, otherLanguage } from '@core/document/languages';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { SourceEditor } from '../editor/SourceEditor';
import { checkAhead } from '../problems/checking';
import { markerOf } from './markers';
import { MirrorEditor } from './MirrorEditor';
import { createMirrorTyping } from './typing';

function CheckedSource(): ReactElement {
  const doc = useDocument();
  const problems = useDocumentState(({ report, reading }) =>
    report.source === reading.source ? report.problems : undefined,
  );
  const markers = useMemo(() => problems?.map((problem) => markerOf(doc, problem)), [doc, problems]);
  return <SourceEditor markers={markers} prepare={(source) => checkAhead(doc, source)} />;
}

/** The document's text and its mirror, each on a tab. */
export function EditorPane(): ReactElement {
  const doc = useDocument();
  const own = useDocumentState(({ reading }) => reading.topology.language);
  const other = otherLanguage(own);
  // Kept as a format, so that the tab stays when its text is made the source.
  // A draft that the document was left with is shown, or it would be taken for lost.
  const [chosen, setChosen] = useState<string | undefined>(
    () => doc.part(createMirrorTyping).store.getState()?.mirror.source.format,
  );
  const showsMirror = chosen === other.id;
  useEffect(() => doc.events.revealInText.listen(({ span }) => span && setChosen(undefined)), [doc]);
  return (
    <Tabs.Root className="pane" value={showsMirror ? other.id : own.id} onValueChange={setChosen} asChild>
      <section aria-label="Text">
        <div className="pane-bar">
          <Tabs.List className="tabs" aria-label="Format">
            {LANGUAGES.map(({ id, labels }) => (
              <Tabs.Trigger key={id} value={id}>
                {labels.text}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <span className="spacer" />
          <span
            className="tag"
            title={
              showsMirror ? `Generated from the ${own.labels.text}. What you type here is written into it.` : undefined
            }
          >
            {showsMirror ? `Mirror of the ${own.labels.text}` : 'Source'}
          </span>
          {showsMirror && <ActionIcon id="file.switchSource" />}
        </div>
        <Tabs.Content className="editor-tab" value={own.id} forceMount hidden={showsMirror} tabIndex={-1}>
          <CheckedSource />
        </Tabs.Content>
        <Tabs.Content className="editor-tab" value={other.id} tabIndex={-1}>
          <MirrorEditor />
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
