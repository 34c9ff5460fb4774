import { CircleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import './files.css';

interface WarningBarProps {
  readonly severity: 'warning' | 'error';
  readonly message: string;
  readonly detail?: string;
  /** The buttons that deal with it. */
  readonly children: ReactNode;
}

/** A line under the header. Unlike a dialog it leaves the focus where it is, so it can come up while the user types. */
export function WarningBar({ severity, message, detail, children }: WarningBarProps): ReactElement {
  return (
    <div className="save-warning" data-severity={severity} role="alert">
      <CircleAlert />
      <span className="spacer" title={detail}>
        {message}
      </span>
      {children}
    </div>
  );
}
