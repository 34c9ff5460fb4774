import type { ReactElement } from 'react';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { LongList } from '../../ui/LongList';
import type { PortableResult } from './checks.worker';

interface PortableReportProps extends PortableResult {
  readonly title: string;
  readonly onClose: () => void;
}

export function PortableReport({ title, choices, remaining, onClose }: PortableReportProps): ReactElement {
  const lists = [
    { heading: 'What had to be assumed', items: choices },
    { heading: 'What is left for you', items: remaining },
  ].filter(({ items }) => items.length > 0);
  return (
    <Dialog
      title={title}
      description="One undo takes all of it back."
      onClose={onClose}
      footer={
        <Button tone="primary" onClick={onClose}>
          Done
        </Button>
      }
    >
      {lists.map(({ heading, items }) => (
        <section key={heading} className="portable-report" aria-label={heading}>
          <h3>{heading}</h3>
          <LongList className="boxed" aria-label={heading} tabIndex={0} items={items} rowHeight={24}>
            {(item) => <li>{item}</li>}
          </LongList>
        </section>
      ))}
    </Dialog>
  );
}
