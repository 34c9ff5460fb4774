import { Pencil } from 'lucide-react';
import { Tabs } from 'radix-ui';
import type { ReactElement } from 'react';
import { nameOnDisk } from '@core/served';
import { ActionIcon } from '../actions/ActionControls';
import { Canvas } from '../canvas/Canvas';
import { editCopy } from '../files/actions';
import { textsOf } from '../files/texts';
import { Guard } from '../shell/Guard';
import { useDesigner } from '../store/state';
import { Button } from '../ui/Button';
import { Section } from '../ui/Field';
import { Details } from './Details';
import './sharing.css';

/** The page for a document from a link. It has no editor, so it loads quickly and fits a phone. */
export default function SharedView(): ReactElement {
  const fileName = useDesigner((state) => state.document?.fileName ?? '');
  const source = useDesigner((state) => state.reading.source);
  return (
    <div className="app">
      <header className="shared-header">
        <img src="./logo.svg" alt="Topology Designer" width={24} height={24} />
        <h1 className="ellipsis">{fileName}</h1>
        <span className="tag">Read-only</span>
        <span className="spacer" />
        <div className="header-group">
          <ActionIcon id="file.close" />
          <ActionIcon id="view.theme" />
        </div>
        <Button tone="primary" icon={Pencil} onClick={editCopy}>
          Edit a copy
        </Button>
      </header>
      <main className="shared">
        <Guard>
          <Canvas />
        </Guard>
        <Tabs.Root className="pane nokey" defaultValue="details">
          <div className="pane-bar">
            <h2 className="visually-hidden">The document</h2>
            <Tabs.List className="tabs" aria-label="Show">
              <Tabs.Trigger value="details">Details</Tabs.Trigger>
              <Tabs.Trigger value="text">Text</Tabs.Trigger>
            </Tabs.List>
          </div>
          <Tabs.Content value="details" className="pane-body">
            <Guard>
              <Details />
            </Guard>
          </Tabs.Content>
          <Tabs.Content value="text" className="pane-body">
            {[...textsOf(source)].map(([path, text]) => (
              <Section key={path} title={nameOnDisk(path, fileName)}>
                <pre className="shared-text">{text}</pre>
              </Section>
            ))}
          </Tabs.Content>
        </Tabs.Root>
      </main>
    </div>
  );
}
