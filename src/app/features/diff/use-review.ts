import { useEffect, useState } from 'react';
import type { Comparison, Version } from '@core/diff';
import { compareFindings, type FindingsCompared } from '@core/diff/findings';
import type { Picture } from '@core/pictures/picture';
import type { Arrangement } from '@core/diagram/arrangement';
import { autoLayout } from '@core/diagram/auto-layout';
import { checkSource } from '../problems/checking';
import { useDocument } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { messageOf } from '../../ui/notices';

/** With neither, it is still being worked out. */
export interface Outcome<T> {
  readonly value?: T;
  readonly failure?: string;
}

function useOutcome<Input, T>(work: (doc: OpenDocument, input: Input) => Promise<T>, input: Input): Outcome<T> {
  const doc = useDocument();
  const [done, setDone] = useState<Outcome<T> & { input: Input }>();
  useEffect(() => {
    work(doc, input).then(
      (value) => setDone({ input, value }),
      (error: unknown) => setDone({ input, failure: messageOf(error) }),
    );
  }, [work, doc, input]);
  return done?.input === input ? done : {};
}

async function findingsOf(doc: OpenDocument, { alignment, old, now }: Comparison): Promise<FindingsCompared> {
  const found = ({ reading }: Version): ReturnType<typeof checkSource> => checkSource(doc.workspace, reading.source);
  return compareFindings(alignment, await found(old), await found(now));
}

const layOut = (doc: OpenDocument, { diagram }: Picture): Promise<Arrangement> =>
  autoLayout(diagram, doc.state().arrangement.direction, doc.workspace.needs.layoutEngine);

export const useFindings = (comparison: Comparison): Outcome<FindingsCompared> => useOutcome(findingsOf, comparison);
export const useLayout = (picture: Picture): Outcome<Arrangement> => useOutcome(layOut, picture);
