import { defined, objectIn, stringIn } from '../../../carried/json';
import { member, without, type Json } from '../../../model/json';
import type { Language } from '../../../model/language';
import { START_STEP } from '../carried/hand-edits';
import { lift, type Lifted } from '../carried/lift';
import type { Settings, Step } from '../config';
import { extraStepKey } from '../generated/extra-steps';
import { schemaStamp, scriptStamp } from '../generated/stamps';
import { jsonStamp } from './lower';

/** The stamp of the routes, if these are the steps of a folder export. */
export const routesStampIn = (steps: readonly Step[]): string | undefined =>
  steps.map(({ carried }) => stringIn(carried, 'routes')).find((stamp) => stamp !== undefined);

const isExtra = ({ carried }: Step): boolean => carried?.extra === true;

/** A checkout may have turned every line end into CRLF. The last one belongs to the file, not to the text. */
const textOfFile = (text: string): string =>
  (/(?<!\r)\n/.test(text) ? text : text.replaceAll('\r\n', '\n')).replace(/\n$/, '');

/** A node's step as a one-file config would have it, without what is there only for the routing script. */
function withoutRouting(step: Step, editedOutput: Json | undefined): Step {
  const { carried, instructions, hooks } = step;
  if (!carried) return step;
  const stamps = objectIn(carried, 'generated') ?? {};
  const own = <T extends Json>(part: string, value: T | undefined): T | undefined =>
    member(stamps, part) === jsonStamp(value) ? undefined : value;
  const outputs =
    editedOutput === undefined ? carried : { ...without(carried, 'outputs', 'outputRef'), outputSchema: editedOutput };
  return {
    ...step,
    ...(instructions !== undefined && { instructions: textOfFile(instructions), instructionsLink: undefined }),
    script: own('script', step.script),
    schema: step.schema ?? carried.inputSchema,
    hooks: { pre: own('pre', hooks.pre), post: own('post', hooks.post), finally: hooks.finally },
    options: own('options', step.options),
    next: [],
    carried: { ...outputs, generated: defined({ opening: stamps.opening, handOff: stamps.handOff }) },
  };
}

/** The design that a folder export stands for. An instruction or schema file that was edited by hand wins. */
export function liftFolder(language: Language, settings: Settings, all: readonly Step[]): Lifted {
  const start = all.find(({ carried }) => carried?.routes !== undefined);
  const editedOutputs = new Map(
    all
      .filter((step) => isExtra(step) && member(step.carried?.generated, 'value_schema') !== schemaStamp(step.schema))
      .map(({ carried, schema }) => [stringIn(carried, 'outputOf'), schema]),
  );
  const carried = defined({
    starts: [],
    topology: start?.carried?.topology,
    generated: { script: scriptStamp('', []) },
  });
  const holder: Step = { name: start?.name ?? '', kind: 'Command', script: '', hooks: {}, next: [], carried };
  const isNode = (step: Step): boolean => step !== start && !isExtra(step);
  const nodeSteps = all.filter(isNode).map((step) => withoutRouting(step, editedOutputs.get(step.name)));
  const lifted = lift(language, settings, [holder, ...nodeSteps]);
  const nodeKeys = lifted.stepKeys.slice(1).values();
  const keyOf = (step: Step): string =>
    step === start ? START_STEP : isNode(step) ? (nodeKeys.next().value ?? '') : extraStepKey(step.name);
  return { ...lifted, stepKeys: all.map(keyOf) };
}
