import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { listed } from '@core/base/text/wording';
import type { ReportLine } from '@core/document/convert/report';
import { groupBy } from '@core/model/lookup';
import { DOCUMENT } from '@core/model/model';
import { LongList } from '../../ui/LongList';

interface Group {
  readonly title: string;
  readonly severity?: string;
  readonly holds: (line: ReportLine) => boolean;
}

/** A line goes in the first group that holds it. */
const GROUPS: readonly Group[] = [
  { title: 'To mend', severity: 'error', holds: ({ altersRun }) => altersRun === true },
  { title: 'Left out', severity: 'warning', holds: ({ effect }) => effect === 'lost' },
  { title: 'Assumed', severity: 'info', holds: ({ effect }) => effect !== 'carried' },
  { title: 'Kept as carried data', holds: () => true },
];

/** A sentence that several elements share is shown once. */
export function ReportGroup({
  title,
  severity,
  lines,
}: Omit<Group, 'holds'> & { readonly lines: readonly ReportLine[] }): ReactElement {
  return (
    <section className="import-group" aria-label={title}>
      <h3 className="row">
        {title}
        <span className="tag" data-severity={severity}>
          {lines.length}
        </span>
      </h3>
      <LongList items={[...groupBy(lines, ({ message }) => message)]} rowHeight={44}>
        {([message, same]) => (
          <li>
            {same[0]?.key !== DOCUMENT && <small>{listed(same.map(({ element }) => element))}</small>}
            {message}
          </li>
        )}
      </LongList>
    </section>
  );
}

export function ImportReport({ report }: { readonly report: readonly ReportLine[] }): ReactElement {
  const groups = groupBy(report, (line) => GROUPS.find(({ holds }) => holds(line)));
  return (
    <>
      {report.length === 0 && (
        <p className="import-clear row">
          <CircleCheck /> Nothing is left out.
        </p>
      )}
      {GROUPS.map((group) => {
        const lines = groups.get(group);
        return lines && <ReportGroup key={group.title} title={group.title} severity={group.severity} lines={lines} />;
      })}
    </>
  );
}
