import { useEffect, useMemo, useState } from 'react';
import { obstaclesToRun } from '@core/dry-run/obstacles';
import type { Scenario } from '@core/dry-run/scenario';
import { flowTour, scenarioTour, type Stop } from '@core/explore/tour';
import type { Reading } from '@core/model/reading';
import { messageOf } from '../../ui/notices';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { engineFor } from '../dry-run/engine';

export interface Tour {
  readonly stops: readonly Stop[];
  /** Why a scenario has no stops, or does not go as it expects. */
  readonly problem?: string;
}

const NOT_REPLAYED_YET: Tour = { stops: [] };

async function replayed(doc: OpenDocument, reading: Reading, scenario: Scenario): Promise<Tour> {
  const [obstacle] = obstaclesToRun(reading);
  if (obstacle) throw new Error(obstacle.message);
  const { attempts, mismatch } = await engineFor(doc)((engine) => engine.replay(reading.source, scenario));
  return { stops: scenarioTour(reading.topology, attempts), problem: mismatch };
}

/** The stops of a scenario, or without one those of the flow. */
export function useTour(scenario: Scenario | undefined): Tour {
  const doc = useDocument();
  const reading = useDocumentState((state) => state.reading);
  const topology = useDocumentState((state) => state.topology);
  const flow = useMemo(() => ({ stops: flowTour(topology) }), [topology]);
  const [answer, setAnswer] = useState<{ scenario: Scenario; tour: Tour }>();
  useEffect(() => {
    if (!scenario) return undefined;
    let isWanted = true;
    void replayed(doc, reading, scenario)
      .catch((error: unknown): Tour => ({ stops: [], problem: `This scenario cannot be run. ${messageOf(error)}` }))
      .then((tour) => isWanted && setAnswer({ scenario, tour }));
    return () => void (isWanted = false);
  }, [doc, reading, scenario]);
  if (!scenario) return flow;
  return answer?.scenario === scenario ? answer.tour : NOT_REPLAYED_YET;
}
