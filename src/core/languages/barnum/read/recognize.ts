import { parseJson5 } from '../../../model/json5';
import { spotAt, type Container } from '../../../model/json5/tokens';

const HAS_STEPS = /\bsteps["']?\s*:\s*[[/]/;
const HAS_ACTION = /\bkind["']?\s*:\s*["'](?:Pool|Command)["']/;
const ROOT_KEYS: readonly unknown[] = ['$schema', 'entrypoint', 'options', 'steps'];

const childOf = (container: Container | undefined, key: string): Container | undefined =>
  container?.children.find(({ step }) => step === key);

const isStep = (step: Container): boolean =>
  childOf(step, 'next')?.isArray || childOf(step, 'action')?.members.has('kind') || step.members.has('value_schema');

/** Tells a config, even a broken one, from the JSON of other tools, many of which have `steps` too. */
export function isConfig(text: string): boolean {
  if (!HAS_STEPS.test(text)) return false;
  const root = spotAt(text, 0)?.container.children[0];
  const steps = childOf(root, 'steps');
  if (!root || !steps?.isArray) return HAS_ACTION.test(text) && 'error' in parseJson5(text);
  if (steps.children.some(isStep)) return true;
  const hasOnlyOurKeys = [...root.members.keys()].every((key) => ROOT_KEYS.includes(key));
  return hasOnlyOurKeys && (steps.members.size === 0 || root.members.has('entrypoint'));
}
