import { Tabs } from 'radix-ui';
import { useEffect, useState, type ReactElement } from 'react';
import type { FormatId } from '@core/topology/model';
import { revealInText } from '../store/events';
import { useDesigner } from '../store/state';
import { MirrorEditor } from './MirrorEditor';
import { SourceEditor } from './SourceEditor';

const TAB_NAMES: Record<FormatId, string> = { at: 'DSL', barnum: 'JSON' };

export function EditorPane(): ReactElement {
  const format = useDesigner((state) => state.reading.source.format);
  const other = format === 'at' ? 'barnum' : 'at';
  const [showsMirror, setShowsMirror] = useState(false);
  useEffect(() => revealInText.listen(({ span }) => span && setShowsMirror(false)), []);
  return (
    <Tabs.Root
      className="pane"
      value={showsMirror ? other : format}
      onValueChange={(tab) => setShowsMirror(tab !== format)}
      asChild
    >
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
          <span className="tag">{showsMirror ? `Generated from the ${TAB_NAMES[format]}` : 'Source'}</span>
        </div>
        <Tabs.Content className="editor-tab" value={format} forceMount hidden={showsMirror} tabIndex={-1}>
          <SourceEditor />
        </Tabs.Content>
        <Tabs.Content className="editor-tab" value={other} tabIndex={-1}>
          <MirrorEditor format={other} />
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
