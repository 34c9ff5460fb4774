import type { Keys } from '../../../model/keys';
import { isJsonObject, member, without, type Json, type JsonObject } from '../../../model/json';
import type { ElementKey, NodeKind, TopologyNode } from '../../../model/model';
import { decodeKind, decodeOutputs, decodeRemarks } from '../../../carried/elements';
import { decodeEntries } from '../../../carried/entries';
import { defined, objectIn, stringIn, unlessEmpty } from '../../../carried/json';
import { HOOKS, type Step } from '../config';
import { schemaStamp, scriptStamp, withoutHandOff, withoutOpening } from '../generated/stamps';
import { withRestatedOptions, withText } from './fields';
import { namesIn } from './names';

/** A step without its generated parts, and the stamps of the ones that the user has made their own. */
function ownParts(step: Step): Pick<Step, 'instructions' | 'script' | 'schema'> & { claimed?: JsonObject } {
  let { instructions, script, schema } = step;
  const stamps = objectIn(step.carried, 'generated');
  if (!stamps) return { instructions, script, schema };
  const names = namesIn(step.carried);
  const claimed: Record<string, string> = {};
  for (const [part, cut] of [['handOff', withoutHandOff] as const, ['opening', withoutOpening] as const]) {
    const stamp = stringIn(stamps, part);
    if (stamp === undefined || instructions === undefined || step.instructionsLink !== undefined) continue;
    const rest = cut(instructions, stamp, names);
    if (rest === undefined) claimed[part] = stamp;
    else instructions = rest;
  }
  if (script !== undefined && stamps.script === scriptStamp(script, names)) script = undefined;
  if (step.schemaLink === undefined) {
    if (stamps.value_schema === schemaStamp(schema)) schema = undefined;
    else if (typeof stamps.value_schema === 'string') claimed.value_schema = stamps.value_schema;
    const definitions = objectIn(schema, '$defs');
    const ours = Object.keys(definitions ?? {}).filter(
      (name) => member(stamps.$defs, name) === schemaStamp(definitions?.[name]),
    );
    if (definitions && isJsonObject(schema) && ours.length > 0) {
      schema = defined({ ...schema, $defs: unlessEmpty(without(definitions, ...ours)) });
    }
  }
  return { instructions, script, schema, claimed: unlessEmpty(claimed) };
}

export interface LiftedNode {
  readonly node: TopologyNode;
  readonly claimed?: JsonObject;
  readonly hasRoot: boolean;
}

function liftNode(step: Step, key: ElementKey, kind: NodeKind, hasRoot: boolean): LiftedNode {
  const { name, carried, instructionsLink, schemaLink } = step;
  // That a step leaves out `next` is not worth carrying into the `.at` file that it belongs to.
  const residue = hasRoot && step.residue?.next === null ? unlessEmpty(without(step.residue, 'next')) : step.residue;
  const { instructions, script, schema, claimed } = ownParts(step);
  // A step added by hand to a converted topology has to be a valid agent there.
  const isNewAgent = hasRoot && !carried && kind === 'agent';
  let entries = withRestatedOptions(
    decodeEntries(isNewAgent ? { model: 'inherit' } : carried?.fields),
    step.options,
    carried?.restated,
  );
  entries = withText(withText(entries, 'prompt', instructions || undefined), 'script', script);
  for (const hook of HOOKS) entries = withText(entries, hook, step.hooks[hook]);
  const node: TopologyNode = {
    key,
    kind,
    name,
    entries,
    ...decodeOutputs(carried),
    ...decodeRemarks(carried),
    ...(schema !== undefined && { inputSchema: schema }),
    ...(schemaLink !== undefined && { inputLink: schemaLink }),
    ...(instructionsLink !== undefined && { promptLink: instructionsLink }),
    ...(residue && { residue }),
  };
  return { node, claimed, hasRoot };
}

const liftedBefore = new WeakMap<Step, LiftedNode>();

/** A step that an edit left alone gives the very same node, which later comparisons pass over at once. */
export function nodeOf(step: Step, keys: Keys, hasRoot: boolean): LiftedNode {
  const kind = decodeKind(step.carried) ?? (step.kind === 'Pool' ? 'agent' : 'action');
  const key = keys.node(kind, step.name);
  const known = liftedBefore.get(step);
  if (known?.node.key === key && known.hasRoot === hasRoot) return known;
  const lifted = liftNode(step, key, kind, hasRoot);
  liftedBefore.set(step, lifted);
  return lifted;
}

/** A node that has no step, and is carried whole. */
export function absentNode(record: Json, keys: Keys): TopologyNode[] {
  const [kind, name] = [decodeKind(record), stringIn(record, 'name')];
  if (!kind || name === undefined) return [];
  const schemas = { ...decodeOutputs(record), ...defined({ inputSchema: member(record, 'inputSchema') }) };
  return [
    {
      key: keys.node(kind, name),
      kind,
      name,
      entries: decodeEntries(member(record, 'fields')),
      ...schemas,
      ...decodeRemarks(record),
    },
  ];
}
