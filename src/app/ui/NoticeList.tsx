import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { Toast } from 'radix-ui';
import type { ReactElement } from 'react';
import { dismiss, useNotices } from './notices';

export default function NoticeList(): ReactElement {
  const notices = useNotices();
  return (
    <Toast.Provider>
      {notices.map(({ id, message, tone }) => (
        <Toast.Root
          key={id}
          className={`notice ${tone}`}
          duration={tone === 'error' ? 9000 : 2500}
          onOpenChange={() => dismiss(id)}
        >
          {tone === 'error' ? <CircleAlert /> : <CircleCheck />}
          <Toast.Description>{message}</Toast.Description>
          <Toast.Close className="icon-button" aria-label="Dismiss">
            <X />
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport className="notices" />
    </Toast.Provider>
  );
}
