import type { LoggedStep } from '../../../dry-run/real-run/log';
import { asArray, asObject, member, without, type Json, type JsonObject } from '../../../model/json';
import { printJson } from '../../../model/schema/json-text';

const HOOKS = ['pre', 'post', 'finally'];
const DEFAULT_OPTIONS: JsonObject = { max_retries: 0, retry_on_timeout: true, retry_on_invalid_response: true };
/** The name of the step that an export adds to start several nodes. */
const START_STEP = /^start(?:-\d+)?$/;

/** Undefined unless it is a config as a log has it. */
export function loggedSteps(config: Json | undefined): LoggedStep[] | undefined {
  const steps = member(config, 'steps');
  if (!Array.isArray(steps)) return undefined;
  const named = asArray(steps).flatMap((step) => {
    const name = member(step, 'name');
    const isScript = member(member(step, 'action'), 'kind') === 'Command';
    return typeof name === 'string' ? [{ name, isGenerated: isScript && START_STEP.test(name) }] : [];
  });
  return named.length === steps.length ? named : undefined;
}

function stepAsWritten(step: Json): JsonObject {
  const { name = '', action, value_schema: schema, next } = asObject(step);
  const instructions = member(action, 'instructions');
  const options = Object.entries(asObject(member(step, 'options'))).filter(
    ([key, value]) => DEFAULT_OPTIONS[key] !== value,
  );
  const hooks = HOOKS.flatMap((hook) => {
    const script = member(step, hook);
    return script === undefined ? [] : [[hook, { kind: 'Command', script }] as const];
  });
  return {
    name,
    ...(schema !== undefined && { value_schema: schema }),
    action: {
      kind: member(action, 'kind') ?? 'Pool',
      ...without(asObject(action), 'kind'),
      ...(instructions !== undefined && { instructions: { inline: instructions } }),
    },
    ...Object.fromEntries(hooks),
    ...(next !== undefined && { next }),
    ...(options.length > 0 && { options: Object.fromEntries(options) }),
  };
}

/** A log has its config resolved, in a shape that does not load. This is the text of one that does. */
export function configAsWritten(config: Json | undefined, entrypoint: string | undefined): string {
  const concurrency = member(config, 'max_concurrency');
  return `${printJson({
    ...(entrypoint !== undefined && { entrypoint }),
    ...(concurrency !== undefined && { options: { max_concurrency: concurrency } }),
    steps: asArray(member(config, 'steps')).map(stepAsWritten),
  })}\n`;
}
