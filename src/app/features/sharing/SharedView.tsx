import { GitCompareArrows, Pencil } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useCallback, useEffect, type ReactElement } from 'react';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { Canvas } from '../canvas/Canvas';
import { DETAIL_ZOOM, surroundingsOf } from '../canvas/surroundings';
import { bringIntoView, currentZoom } from '../canvas/viewport';
import { COMMENTS_DECORATION } from '../diff/comments/decoration';
import { showReview, useSession } from '../diff/session';
import { EXPLORE_DECORATION } from '../explore/decoration';
import { PROBLEMS_DECORATION } from '../problems/decoration';
import { editCopy } from '../files/open';
import { Guard } from '../../workspace/Guard';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { Button } from '../../ui/Button';
import { Details } from './Details';
import { SharedText } from './SharedText';
import './sharing.css';

const DECORATIONS = [EXPLORE_DECORATION, PROBLEMS_DECORATION, COMMENTS_DECORATION];

/** A whole diagram on a phone is too small to read, so a tap on a part of it also zooms in. */
function zoomToSelection(doc: OpenDocument): void {
  const [key] = doc.state().selection;
  if (key !== undefined && currentZoom(doc) < DETAIL_ZOOM) bringIntoView(doc, key);
}

/** Gives the zoom to the style sheet, which keeps far lines from fading away. */
function followZoom(doc: OpenDocument, element: HTMLElement): () => void {
  const setZoomProperty = (): void => element.style.setProperty('--zoom', String(surroundingsOf(doc).getState().zoom));
  setZoomProperty();
  return surroundingsOf(doc).subscribe(setZoomProperty);
}

/** The page for a document from a link. It has no editor, so it loads quickly and fits a phone. */
export default function SharedView(): ReactElement {
  const doc = useDocument();
  const fileName = useDocumentState((state) => state.fileName);
  const { sides } = useSession();
  const watchZoom = useCallback((element: HTMLElement) => followZoom(doc, element), [doc]);
  useEffect(() => doc.events.revealInText.listen(() => zoomToSelection(doc)), [doc]);
  return (
    <div className="app">
      <header className="shared-header">
        <img src="./logo.svg" alt="Topology Designer" width={24} height={24} />
        <h1 className="ellipsis">{fileName}</h1>
        <span className="tag">Read-only</span>
        <span className="spacer" />
        <div className="header-group">
          <ActionIcon id="view.present" />
          <ActionIcon id="file.close" />
          <ActionIcon id="view.theme" />
        </div>
        {sides && (
          <Button icon={GitCompareArrows} onClick={() => showReview(doc)}>
            Review
          </Button>
        )}
        <Button tone="primary" icon={Pencil} onClick={() => editCopy(doc)}>
          Edit a copy
        </Button>
      </header>
      <main ref={watchZoom} className="shared">
        <Guard>
          <Canvas decorations={DECORATIONS} />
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
