import { Pencil } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useEffect, type ReactElement } from 'react';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { Canvas } from '../canvas/Canvas';
import { DETAIL_ZOOM, useSurroundings } from '../canvas/surroundings';
import { bringIntoView, currentZoom } from '../canvas/viewport';
import { editCopy } from '../files/actions';
import { Guard } from '../../workspace/Guard';
import { revealInText, useDesigner } from '../../workspace/legacy';
import { Button } from '../../ui/Button';
import { Details } from './Details';
import { SharedText } from './SharedText';
import './sharing.css';

/** A whole diagram on a phone is too small to read, so a tap on a part of it also zooms in. */
function zoomToSelection(): void {
  const [key] = useDesigner.getState().selection;
  if (key !== undefined && currentZoom() < DETAIL_ZOOM) bringIntoView(key);
}

/** Gives the zoom to the style sheet, which keeps far lines from fading away. */
function followZoom(element: HTMLElement | null): () => void {
  const tell = (): void => element?.style.setProperty('--zoom', String(useSurroundings.getState().zoom));
  tell();
  return useSurroundings.subscribe(tell);
}

/** The page for a document from a link. It has no editor, so it loads quickly and fits a phone. */
export default function SharedView(): ReactElement {
  const fileName = useDesigner((state) => state.document?.fileName ?? '');
  useEffect(() => revealInText.listen(zoomToSelection), []);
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
      <main ref={followZoom} className="shared">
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
            <SharedText fileName={fileName} />
          </Tabs.Content>
        </Tabs.Root>
      </main>
    </div>
  );
}
