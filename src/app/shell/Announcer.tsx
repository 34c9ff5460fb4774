import { useEffect, useState, type ReactElement } from 'react';
import { counted } from '@core/base/text/wording';
import { describeElement, describeSeveral } from '../workspace/elements';
import { useDocument } from '../workspace/hooks';
import type { Report } from '../workspace/state';

/** Findings come and go with each key, so they are told only after a pause. */
const PAUSE_MS = 900;

const faultsOf = ({ problems }: Report): string[] =>
  problems.filter(({ severity }) => severity !== 'info').map(({ severity, message }) => `${severity}: ${message}`);

function newsOf(before: Report, now: Report): string | undefined {
  const [old, faults] = [new Set(faultsOf(before)), faultsOf(now)];
  const [first, ...others] = faults.filter((fault) => !old.has(fault));
  if (first === undefined) return old.size > 0 && faults.length === 0 ? 'No errors or warnings are left.' : undefined;
  return `New ${first}${others.length > 0 ? ` And ${counted(others.length, 'other')}.` : ''}`;
}

/** Tells a screen reader what is selected, and of new findings. */
export function Announcer(): ReactElement {
  const doc = useDocument();
  const [selected, setSelected] = useState('');
  const [news, setNews] = useState('');
  useEffect(() => {
    let told = doc.state().report;
    let timer: number | undefined;
    const announceNews = (): void => {
      setNews(newsOf(told, doc.state().report) ?? '');
      told = doc.state().report;
    };
    return doc.store.subscribe(({ selection, selectionCount, report }, old) => {
      const [only] = selection;
      if (selectionCount !== old.selectionCount) {
        setSelected(
          only === undefined
            ? ''
            : `${selection.length > 1 ? describeSeveral(doc.state()) : describeElement(doc.state(), only)} selected`,
        );
      }
      if (report === old.report) return;
      clearTimeout(timer);
      timer = window.setTimeout(announceNews, PAUSE_MS);
    });
  }, [doc]);
  return (
    <div className="visually-hidden" data-announcer>
      <p aria-live="polite">{selected}</p>
      <p aria-live="polite">{news}</p>
    </div>
  );
}
