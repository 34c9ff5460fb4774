import { withRunner } from '../../document/runners';
import { readText } from '../../testing/edit';

/** An `.at` topology from its flow, one statement per `;`. Each name is an agent, with the body that `agents` gives it. */
export function design(flow: string, agents: Record<string, string> = {}, rest = '') {
  const bare = flow.replace(/ \[(when|max|race|weight|tolerance|finish|wait)[^\]]*\]|-x(\[\w+\])?->/g, ' ');
  const names = new Set([...(bare.match(/\w+/g) ?? []), ...Object.keys(agents)]);
  const blocks = [...names].map((name) => `agent ${name} {\n${agents[name] ?? ''}\n}`);
  return withRunner(
    readText(`topology t : [] {\n${blocks.join('\n')}\nflow {\n${flow}\n}\n${rest}\n}`.replaceAll(';', '\n')).topology,
  );
}
