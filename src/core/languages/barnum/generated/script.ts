import { shellQuote } from '../../../base/text/shell';

/** Barnum writes `{"kind":…,"value":…}` to a script, so what follows the first `"value":` is the value and a brace. */
const READ_VALUE = ['task=$(cat)', `rest=\${task#*'"value":'}`];

function printTasks(targets: readonly string[], forwardsValue: boolean): string {
  const kinds = targets.map((name) => shellQuote(JSON.stringify(name), { always: true }));
  const task = forwardsValue ? '{"kind":%s,"value":%s' : '{"kind":%s,"value":{}}';
  const format = `'[${targets.map(() => task).join(',')}]\\n'`;
  return ['printf', format, ...kinds.map((kind) => (forwardsValue ? `${kind} "$rest"` : kind))].join(' ');
}

/** Runs the commands with their output on standard error, since Barnum reads the next tasks from standard output. */
export function commandScript(
  commands: readonly string[],
  targets: readonly string[],
  { forwardsValue = false, advisory = false } = {},
): string {
  const runs = commands.map(
    (command) => `sh -c ${shellQuote(command)} </dev/null >&2 || ${advisory ? 'true' : 'exit'}`,
  );
  const reads = forwardsValue && targets.length > 0 ? READ_VALUE : [];
  return [...reads, ...runs, printTasks(targets, forwardsValue)].join('\n');
}
