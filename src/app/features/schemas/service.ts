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

interface Answer<T> {
  readonly value: T | undefined;
  /** False while the latest question is being worked out, and `value` answers the one before. */
  readonly isCurrent: boolean;
}

function useAnswer<T>(question: string, ask: () => Promise<T>): Answer<T> {
  const [answer, setAnswer] = useState<{ question: string; value: T }>();
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(() => void askNow().then((value) => isCurrent && setAnswer({ question, value })), PAUSE);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [question]);
  return { value: answer?.value, isCurrent: answer?.question === question };
}

/** There are no errors until the first answer, and with no value. */
export function useVerdict(
  schema: JsonSchema | undefined,
  value: Json | undefined,
): Answer<readonly ValueError[] | undefined> {
  const askValidator = useWorkspace().part(createValidator);
  return useAnswer(JSON.stringify({ schema, value }), async () => {
    if (value === undefined) return undefined;
    return askValidator((api) => api.validateValue(schema, value)).catch((error: unknown) => [
      { path: [], message: `The value could not be checked; a pattern may take for ever on it. ${messageOf(error)}` },
    ]);
  });
}

export const useValueErrors = (
  schema: JsonSchema | undefined,
  value: Json | undefined,
): readonly ValueError[] | undefined => useVerdict(schema, value).value;
