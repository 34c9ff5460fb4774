import { useEffect, useState } from 'react';
import type { Target } from '@core/document/convert/targets';
import type { Source } from '@core/model/reading';
import { messageOf } from '../../ui/notices';
import { useWorkspace } from '../../workspace/hooks';
import { workerClient, type WorkerCall } from '../../workspace/workers/client';
import type { Exported, Exporter } from './export.worker';

export const createExporter = (): WorkerCall<Exporter> =>
  workerClient(() => new Worker(new URL('./export.worker.ts', import.meta.url), { type: 'module' }));

/** Ten seconds, and one more for each 20 kB. */
export const timeAllowed = (text: string): number => 10_000 + text.length / 20;

export interface ExportRequest {
  readonly source: Source;
  readonly target: Target;
  readonly plain: boolean;
  readonly fileName: string;
}

export interface ExportState {
  /** The request that this answers. While a newer one runs, the answer stays on show but cannot be taken. */
  readonly request?: ExportRequest;
  readonly exported?: Exported;
  readonly failure?: string;
}

export function useExport(request: ExportRequest): ExportState {
  const callExporter = useWorkspace().part(createExporter);
  const [state, setState] = useState<ExportState>({});
  useEffect(() => {
    let isWanted = true;
    const { source, target, plain, fileName } = request;
    void callExporter((exporter) => exporter.export(source, target, plain, fileName), timeAllowed(source.text))
      .then(
        (exported): ExportState => ({ exported }),
        (error: unknown): ExportState => ({ failure: messageOf(error) }),
      )
      .then((answer) => isWanted && setState({ request, ...answer }));
    return () => void (isWanted = false);
  }, [request, callExporter]);
  return state;
}
