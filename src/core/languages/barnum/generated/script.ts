import { shellQuote } from '../../../base/text/shell';

/** As in AgenTopology, all of a node's commands share one shell, which stops at the first that fails. */
const BASH_OPTIONS = '-euo pipefail';

/** A gate's `run` as a command. AgenTopology hands the script to `bash`, so it needs no execute bit. */
export function gateCommand(run: string): string {
  const program = /^[\w./-]+(?=\s|$)/.exec(run)?.[0] ?? '';
  if (/\.(?:ba)?sh$/.test(program)) return `bash ${run}`;
  // Any other path may be a program in another language, which runs by itself if it can.
  return program.includes('/') ? `$([ -x ${program} ] || echo bash) ${run}` : run;
}

/** Barnum writes `{"kind":…,"value":…}` to a script, so what follows the first `"value":` is the value and a brace. */
const READ_VALUE = ['task=$(cat)', `rest=\${task#*'"value":'}`];

function printTasks(targets: readonly string[], forwardsValue: boolean): string {
  const kinds = targets.map((name) => shellQuote(JSON.stringify(name), { always: true }));
  const task = forwardsValue ? '{"kind":%s,"value":%s' : '{"kind":%s,"value":{}}';
  const format = `'[${targets.map(() => task).join(',')}]\\n'`;
  return ['printf', format, ...kinds.map((kind) => (forwardsValue ? `${kind} "$rest"` : kind))].join(' ');
}

/** Runs the node's commands with their output on standard error, since Barnum reads the next tasks from standard output. */
export function commandScript(
  commands: readonly string[],
  targets: readonly string[],
  { forwardsValue = false, advisory = false } = {},
): string {
  const run = `bash ${BASH_OPTIONS} -c ${shellQuote(commands.join('\n'))} </dev/null >&2 || ${advisory ? 'true' : 'exit'}`;
  const reads = forwardsValue && targets.length > 0 ? READ_VALUE : [];
  return [...reads, ...(commands.length > 0 ? [run] : []), printTasks(targets, forwardsValue)].join('\n');
}

/** Whether a generated script hands on the value of its own task, and not `{}`. */
export const forwardsItsValue = (script: string): boolean => script.startsWith(READ_VALUE.join('\n'));

/** In a config that is read as it runs, the field that marks a generated script: it hands on its `value`, or `nothing`. */
export const HANDS_ON = 'hands-on';
