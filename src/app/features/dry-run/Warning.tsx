import { TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export function Warning({ children }: { readonly children: ReactNode }): ReactElement {
  return (
    <p className="callout" data-severity="warning" role="status">
      <TriangleAlert /> {children}
    </p>
  );
}
