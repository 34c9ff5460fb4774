import { TriangleAlert } from 'lucide-react';
import { Suspense, type ReactElement, type ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { Button } from '../ui/Button';
import { messageOf } from '../ui/notices';
import { useStateIfOpen } from './hooks';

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
  const reading = useStateIfOpen((state) => state.reading);
  return (
    <ErrorBoundary FallbackComponent={Crashed} resetKeys={[reading]}>
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  );
}
