import { shellQuote } from '../../base/text/shell';
import type { Topology } from '../../model/model';
import type { NextCommand } from '../convert/next-commands';

const RESUME: NextCommand = {
  purpose: 'Go on with a run that was stopped',
  command: 'npx @barnum/barnum@0.2 run --resume-from run.ndjson --pool agents --state-log resumed.ndjson',
};

/** An indented block, which no text inside it can end. */
const codeBlock = (lines: readonly string[]): string => lines.join('\n').replace(/^/gm, '    ');

function approvals({ nodes }: Topology): string[] {
  const [first] = nodes.filter(({ kind }) => kind === 'human').map(({ name }) => shellQuote(name));
  if (first === undefined) return [];
  return [
    '## Approvals',
    'The run waits at each step that is for a person, and no agent is asked. Answer from another terminal:',
    codeBlock([
      'node route.mjs status',
      `node route.mjs approve ${first}`,
      `node route.mjs refuse ${first} 'the reason'`,
    ]),
  ];
}

const ROUTING = `## How it works

| File            | Holds                                                                            |
| --------------- | -------------------------------------------------------------------------------- |
| \`config.json\`   | The steps. It opens in Topology Designer as the design that it came from.        |
| \`instructions/\` | What each agent is told.                                                         |
| \`schemas/\`      | What each agent must return. Barnum checks it.                                   |
| \`routes.json\`   | The edges, conditions, bounds, joins, gates and what follows a failure.          |
| \`route.mjs\`     | The hook that follows those routes. An agent only ever gives its own output.     |
| \`.runs/\`        | The state of each run, which \`--resume-from\` needs. Delete it when none is open. |

A step named \`NAME.output\` or \`failed\` does nothing: it holds the schema of an answer and puts that answer into the log, and its \`next\` shows what may follow.

\`node route.mjs status\` says how the latest run ended. Barnum exits with 1 when the run halts, and also when an agent's
last try was invalid or timed out, even if the design then recovered.`;

export function readmeOf(topology: Topology, commands: readonly NextCommand[], isRouted: boolean): string {
  const title = (topology.name ?? 'Workflow').replace(/\p{Cc}/gu, ' ').replace(/[\\`*_<>[\]#&]/g, '\\$&');
  const parts = [
    `# ${title}`,
    `A workflow for Barnum 0.2.1 to 0.2.4, exported by Topology Designer.${isRouted ? ' It also needs Node.js 20 and bash.' : ''}`,
    '## Run it',
    'Run these in this folder. Each task for an agent waits until one has joined the pool.',
    codeBlock([...commands, RESUME].flatMap(({ purpose, command }) => [`# ${purpose}`, command])),
    ...(isRouted ? [...approvals(topology), ROUTING] : []),
    'Exporting to this folder again never overwrites a file that was edited by hand. `.export.json` is how it knows.',
  ];
  return `${parts.join('\n\n')}\n`;
}
