import { Tabs } from 'radix-ui';
import { useMemo, type ReactElement } from 'react';
import { useStore } from 'zustand';
import { LANGUAGES, otherLanguage } from '@core/document/languages';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { SourceEditor } from '../editor/SourceEditor';
import { checkAhead } from '../problems/checking';
import { markerOf } from './markers';
import { MirrorEditor } from './MirrorEditor';
import { createChosenTab } from './tab';
import { usePreferences } from '../../ui/preferences';

function CheckedSource({ isShown }: { readonly isShown: boolean }): ReactElement {
  const doc = useDocument();
  const problems = useDocumentState(({ report, reading }) =>
    report.source === reading.source ? report.problems : undefined,
  );
  const markers = useMemo(() => problems?.map((problem) => markerOf(doc, problem)), [doc, problems]);
  return <SourceEditor isShown={isShown} markers={markers} prepare={(source) => checkAhead(doc, source)} />;
}

/** The document's text and its mirror, each on a tab. */
export function EditorPane(): ReactElement {
  const doc = useDocument();
  const own = useDocumentState(({ reading }) => reading.topology.language);
  const other = otherLanguage(own);
  const wrapLines = usePreferences((preferences) => preferences.wrapLines);
  const tab = doc.part(createChosenTab);
  const showsMirror = useStore(tab) === other.id;
  return (
    <Tabs.Root
      className="pane"
      value={showsMirror ? other.id : own.id}
      onValueChange={(id) => tab.setState(id, true)}
      asChild
    >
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
          <ActionIcon id="view.wrap" pressed={wrapLines} />
          {showsMirror && <ActionIcon id="file.switchSource" />}
        </div>
        <Tabs.Content className="editor-tab" value={own.id} forceMount hidden={showsMirror} tabIndex={-1}>
          <CheckedSource isShown={!showsMirror} />
        </Tabs.Content>
        <Tabs.Content className="editor-tab" value={other.id} tabIndex={-1}>
          <MirrorEditor />
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
