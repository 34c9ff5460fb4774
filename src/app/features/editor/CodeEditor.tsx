import { LoaderCircle } from 'lucide-react';
import { lazy, Suspense, type ReactElement } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import { useDocument } from '../../workspace/hooks';
import { whenLaidOut } from '../../workspace/layout';
import type { OpenDocument } from '../../workspace/open-document';
import type { CodeEditorProps } from './MonacoEditor';
import './editor.css';

const MonacoEditor = lazy(() => import('./MonacoEditor'));

/** The canvas draws its lines a frame or two after its cards. */
const AFTER_PICTURE_MS = 50;

/** Starting Monaco holds the page's thread for longer than a layout takes, so the first picture is painted before it. */
function createIsPainted(doc: OpenDocument): StoreApi<boolean> {
  const isPainted = createStore(() => !doc.state().isLayingOut);
  void whenLaidOut(doc).then(() =>
    requestAnimationFrame(() => setTimeout(() => isPainted.setState(true), AFTER_PICTURE_MS)),
  );
  return isPainted;
}

/** Monaco, loaded when first shown. It fills its parent. */
export function CodeEditor(props: CodeEditorProps): ReactElement {
  const isPainted = useStore(useDocument().part(createIsPainted));
  const loading = (
    <div className="empty">
      <LoaderCircle className="spin" /> Loading the editor…
    </div>
  );
  // `nokey` keeps React Flow from taking the space bar.
  return (
    <div className="code-editor nokey">
      <Suspense fallback={loading}>{isPainted ? <MonacoEditor key={props.path} {...props} /> : loading}</Suspense>
    </div>
  );
}
