import { listAt, textAt } from '../model/entries';
import type { TopologyNode } from '../model/model';

const WRITING_TOOLS = new Set(['Write', 'Edit', 'MultiEdit', 'NotebookEdit']);
const SHELL_TOOL = 'Bash';

/** `Bash` of `Bash(git diff:*)`. */
export const baseTool = (tool: string): string => tool.replace(/\(.*/s, '');

/** What a node can do to the machine that it runs on. */
export interface Powers {
  readonly writesFiles: boolean;
  readonly runsCommands: boolean;
  /** An agent without a list of tools gets whichever its runner has. The other two then say nothing. */
  readonly hasUnlistedTools: boolean;
}

export function powersOf({ kind, entries }: TopologyNode): Powers {
  const [listed, denied] = [listAt(entries, 'tools'), new Set(listAt(entries, 'disallowed-tools'))];
  const tools = listed.filter((tool) => !denied.has(tool) && !denied.has(baseTool(tool))).map(baseTool);
  const hasScript =
    listAt(entries, 'commands').length > 0 ||
    ['script', 'run', 'pre', 'post', 'finally'].some((field) => textAt(entries, field));
  return {
    writesFiles: tools.some((tool) => WRITING_TOOLS.has(tool)),
    runsCommands: hasScript || tools.includes(SHELL_TOOL),
    hasUnlistedTools: kind === 'agent' && listed.length === 0,
  };
}
