import { useEffect, useState } from 'react';
import type { Comparison, Version } from '@core/diff';
import { compareFindings, type FindingsCompared } from '@core/diff/findings';
import type { Picture } from '@core/pictures/picture';
import type { Arrangement } from '@core/diagram/arrangement';
import { autoLayout } from '@core/diagram/auto-layout';
import { checkSource } from '../problems/checking';
import { designer } from '../../workspace/legacy';
import { messageOf } from '../../ui/notices';
import { elkLayout } from '../../workspace/workers/elk';

/** With neither, it is still being worked out. */
export interface Outcome<T> {
  readonly value?: T;
  readonly failure?: string;
}

function useOutcome<Input, T>(work: (input: Input) => Promise<T>, input: Input): Outcome<T> {
  const [done, setDone] = useState<Outcome<T> & { input: Input }>();
  useEffect(() => {
    work(input).then(
      (value) => setDone({ input, value }),
      (error: unknown) => setDone({ input, failure: messageOf(error) }),
    );
  }, [work, input]);
  return done?.input === input ? done : {};
}

async function findingsOf({ alignment, old, now }: Comparison): Promise<FindingsCompared> {
  const found = ({ reading }: Version): ReturnType<typeof checkSource> => checkSource(reading.source);
  return compareFindings(alignment, await found(old), await found(now));
}

const layOut = ({ diagram }: Picture): Promise<Arrangement> =>
  autoLayout(diagram, designer().arrangement.direction, elkLayout);

export const useFindings = (comparison: Comparison): Outcome<FindingsCompared> => useOutcome(findingsOf, comparison);
export const useLayout = (picture: Picture): Outcome<Arrangement> => useOutcome(layOut, picture);
