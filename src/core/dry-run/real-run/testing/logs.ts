/** The lines of a Barnum state log. */
export const configLine = (steps: Record<string, readonly string[]>, rest = {}) =>
  JSON.stringify({
    kind: 'Config',
    config: {
      steps: Object.entries(steps).map(([name, next]) => ({
        name,
        action: { kind: 'Pool', instructions: `Do ${name}.` },
        ...(next.length > 0 && { next }),
        options: { max_retries: 1, retry_on_invalid_response: true, retry_on_timeout: true },
        ...rest,
      })),
    },
  });

export const submitted = (
  id: number,
  step: string,
  parent: number | null = null,
  value: unknown = {},
  origin?: object,
) =>
  JSON.stringify({
    kind: 'TaskSubmitted',
    task_id: id,
    step,
    value,
    parent_id: parent,
    origin: origin ?? { kind: parent === null ? 'Initial' : 'Spawned' },
  });

const completed = (id: number, kind: string, value: object) =>
  JSON.stringify({ kind: 'TaskCompleted', task_id: id, outcome: { kind, value } });

export const succeeded = (id: number, spawned: readonly number[] = []) =>
  completed(id, 'Success', { spawned_task_ids: spawned, finally_value: {} });

export const failed = (id: number, reason: string, retry: number | null = null) =>
  completed(id, 'Failed', { reason: { kind: reason }, retry_task_id: retry });

/** Split hands out three tasks. One is retried and goes on to Merge, one is dropped, and one never completes. */
export const MIXED_RUN = [
  configLine({ Split: ['Work'], Work: ['Merge'], Merge: [], Spare: [] }),
  submitted(0, 'Split'),
  succeeded(0, [1, 2, 3]),
  ...[1, 2, 3].map((id) => submitted(id, 'Work', 0, { part: `né ${id}` })),
  failed(2, 'InvalidResponse', 4),
  submitted(4, 'Work', 0, { part: 'né 2' }, { kind: 'Retry', replaces: 2 }),
  failed(1, 'Timeout', 5),
  submitted(5, 'Work', 0, { part: 'né 1' }, { kind: 'Retry', replaces: 1 }),
  succeeded(4, [6]),
  submitted(6, 'Merge', 4, { total: 7 }),
  failed(5, 'AgentLost'),
  succeeded(6),
];

export const asLog = (lines: readonly string[]) => `${lines.join('\n')}\n`;

/** A finished run of `count` tasks, in which each task of a row of ten steps hands one on. */
export function largeLog(count: number): string {
  const names = Array.from({ length: 10 }, (_, index) => `step-${index}`);
  const lines = [configLine(Object.fromEntries(names.map((name, index) => [name, names.slice(index + 1, index + 2)])))];
  for (let id = 0; id < count; id++) {
    const place = id % names.length;
    const isLast = place === names.length - 1 || id === count - 1;
    lines.push(submitted(id, `step-${place}`, place === 0 ? null : id - 1, { file: `src/module-${id}.ts`, line: id }));
    lines.push(succeeded(id, isLast ? [] : [id + 1]));
  }
  return asLog(lines);
}
