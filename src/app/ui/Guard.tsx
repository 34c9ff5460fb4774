import { TriangleAlert } from 'lucide-react';
import { Suspense, type ReactElement, type ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { useDesigner } from '../workspace/state';
import { Button } from './Button';
import { messageOf } from './notices';

function Crashed({ error, resetErrorBoundary }: FallbackProps): ReactElement {
  return (
    <div className="empty" role="alert">
      <TriangleAlert />
      <strong>This pane stopped working. Your text is safe.</strong>
      <span className="hint">{messageOf(error)}</span>
      <Button onClick={resetErrorBoundary}>Try again</Button>
    </div>
  );
}

/** Keeps a crash inside one pane. The next change of the text tries again. */
export function Guard({ children }: { readonly children: ReactNode }): ReactElement {
  const reading = useDesigner((state) => state.reading);
  return (
    <ErrorBoundary FallbackComponent={Crashed} resetKeys={[reading]}>
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  );
}
