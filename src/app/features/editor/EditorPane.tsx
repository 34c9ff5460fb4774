import { Tabs } from 'radix-ui';
import { lazy, Suspense, useEffect, useState, type ReactElement } from 'react';
import type { FormatId } from '@core/model/model';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { keptDraft } from '../mirror/kept-draft';
import { revealInText, designer, useDesigner } from '../../workspace/legacy';

import { SourceEditor } from './SourceEditor';

const MirrorEditor = lazy(() => import('../mirror/MirrorEditor'));

const TAB_NAMES: Record<FormatId, string> = { at: 'DSL', barnum: 'JSON' };

export default function EditorPane(): ReactElement {
  const format = useDesigner((state) => state.reading.source.format);
  const other = format === 'at' ? 'barnum' : 'at';
  // Kept as a format, so that the tab stays when its text is made the source.
  // A draft that the document was left with is shown, or it would be taken for lost.
  const [chosen, setChosen] = useState<string | undefined>(() => keptDraft(designer().document?.id)?.format);
  const showsMirror = chosen === other;
  useEffect(() => revealInText.listen(({ span }) => span && setChosen(undefined)), []);
  return (
    <Tabs.Root className="pane" value={showsMirror ? other : format} onValueChange={setChosen} asChild>
      <section aria-label="Text">
        <div className="pane-bar">
          <Tabs.List className="tabs" aria-label="Format">
            {Object.entries(TAB_NAMES).map(([id, name]) => (
              <Tabs.Trigger key={id} value={id}>
                {name}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <span className="spacer" />
          <span
            className="tag"
            title={
              showsMirror
                ? `Generated from the ${TAB_NAMES[format]}. What you type here is written into it.`
                : undefined
            }
          >
            {showsMirror ? `Mirror of the ${TAB_NAMES[format]}` : 'Source'}
          </span>
          {showsMirror && <ActionIcon id="file.switchSource" />}
        </div>
        <Tabs.Content className="editor-tab" value={format} forceMount hidden={showsMirror} tabIndex={-1}>
          <SourceEditor />
        </Tabs.Content>
        <Tabs.Content className="editor-tab" value={other} tabIndex={-1}>
          <Suspense>
            <MirrorEditor />
          </Suspense>
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
