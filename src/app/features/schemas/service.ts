import { useEffect, useEffectEvent, useState } from 'react';
import type { ValueError } from '@core/model/schema/plain-words';
import type { Json, JsonSchema } from '@core/model/json';
import { messageOf } from '../../ui/notices';
import { useWorkspace } from '../../workspace/hooks';
import { workerClient, type WorkerCall } from '../../workspace/workers/client';
import type { SchemaApi } from './worker';

export const createValidator = (): WorkerCall<SchemaApi> =>
  workerClient<SchemaApi>(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));

const PAUSE = 120;

/** The answer to the latest `question`, or while that is being worked out the answer before. */
function useAnswer<T>(question: string, ask: () => Promise<T>): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(() => void askNow().then((value) => isCurrent && setAnswer(value)), PAUSE);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [question]);
  return answer;
}

/** Undefined until the first answer, and with no value. */
export function useValueErrors(
  schema: JsonSchema | undefined,
  value: Json | undefined,
): readonly ValueError[] | undefined {
  const askValidator = useWorkspace().part(createValidator);
  return useAnswer(JSON.stringify({ schema, value }), async () => {
    if (value === undefined) return undefined;
    return askValidator((api) => api.validateValue(schema, value)).catch((error: unknown) => [
      { path: [], message: `The value could not be checked; a pattern may take for ever on it. ${messageOf(error)}` },
    ]);
  });
}
