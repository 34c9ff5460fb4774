import type { ELK, ElkNode } from 'elkjs/lib/elk-api';
import workerUrl from 'elkjs/lib/elk-worker.min.js?url';

let started: Promise<ELK> | undefined;

export async function elkLayout(graph: ElkNode): Promise<ElkNode> {
  started ??= import('elkjs/lib/elk-api').then(({ default: Elk }) => new Elk({ workerUrl }));
  return (await started).layout(graph);
}
