import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { dismiss, useNotices, type Notice } from './notices';
import './notices.css';

const SHOWN_MS = { error: 9000, success: 2500 };

function NoticeItem({ id, message, tone }: Notice): ReactElement {
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    const timer = isHeld ? undefined : setTimeout(() => dismiss(id), SHOWN_MS[tone]);
    return () => clearTimeout(timer);
  }, [id, tone, isHeld]);
  return (
    <div
      className={`notice ${tone}`}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
      // Or an open dialog would take it for a press outside, and close.
      onPointerDown={(event) => event.stopPropagation()}
    >
      {tone === 'error' ? <CircleAlert /> : <CircleCheck />}
      <div>{message}</div>
      <button type="button" className="icon-button" aria-label="Dismiss" onClick={() => dismiss(id)}>
        <X />
      </button>
    </div>
  );
}

/** Not Radix's Toast: that becomes the top layer, and takes the Escape that was meant for a dialog or a menu. */
export function NoticeList(): ReactElement {
  const notices = useNotices();
  return (
    <div className="notices" aria-live="polite">
      {notices.map((notice) => (
        <NoticeItem key={notice.id} {...notice} />
      ))}
    </div>
  );
}
