import { LoaderCircle } from 'lucide-react';
import { lazy, Suspense, type ReactElement } from 'react';
import type { CodeEditorProps } from './MonacoEditor';
import './editor.css';

const MonacoEditor = lazy(() => import('./MonacoEditor'));

/** Monaco, loaded when first shown. It fills its parent. */
export function CodeEditor(props: CodeEditorProps): ReactElement {
  const loading = (
    <div className="empty">
      <LoaderCircle className="spin" /> Loading the editor…
    </div>
  );
  // `nokey` keeps React Flow from taking the space bar.
  return (
    <div className="code-editor nokey">
      <Suspense fallback={loading}>
        <MonacoEditor key={props.path} {...props} />
      </Suspense>
    </div>
  );
}
