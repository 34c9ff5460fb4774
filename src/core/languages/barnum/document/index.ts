import { memoizeWeak } from '../../../base/memoize';
import type { ReaderFinding } from '../../../model/finding';
import { LimitExceeded, LIMITS } from '../../../base/limits';
import { isJsonArray, isJsonObject, member, type JsonObject } from '../../../model/json';
import type { ElementKey, Topology } from '../../../model/model';
import type { Source } from '../../../model/reading';
import type { Language } from '../../../model/language';
import { stringsIn } from '../../../carried/json';
import { namesIn } from '../carried/names';
import { forwardsItsValue, HANDS_ON } from '../generated/script';
import { scriptStamp } from '../generated/stamps';
import { lift, type Lifted } from '../carried/lift';
import { lower, type LoweredConfig } from '../carried/lower';
import { liftFolder, routesStampIn } from '../folder/lift';
import { lowerFolder } from '../folder/lower';
import { settingsFrom, stepFrom, type Settings, type Step } from '../config';
import { followLinks } from './links';
import { childAt, type Child, type JsonTree } from '../../../model/json5/tree';

/** A config's text and its topology, and which part of the one is which element of the other. */
export interface BarnumDocument extends Lifted {
  readonly source: Source;
  readonly tree: JsonTree;
  readonly settings: Settings;
  readonly steps: ReadonlyMap<ElementKey, { readonly step: Step; readonly child: Child }>;
  readonly linkFindings: readonly ReaderFinding[];
  /** Set in the config of a folder export: the stamp of its routes as they were generated. */
  readonly routesStamp?: string;
}

const stepIn = memoizeWeak<JsonObject, Step | undefined>(stepFrom);

/** A step without its carried data. A script that we generated is marked, since what it prints is known. */
function asRun(step: Step): Step {
  const { script = '', carried } = step;
  const names = carried?.starts === undefined ? namesIn(carried) : stringsIn(carried, 'starts');
  if (member(carried?.generated, 'script') !== scriptStamp(script, names)) return { ...step, carried: undefined };
  return { ...step, carried: { fields: { [HANDS_ON]: forwardsItsValue(script) ? 'value' : 'nothing' } } };
}

/** With `ignoreCarried`, the topology is the one that Barnum itself sees. */
export function openDocument(
  source: Source,
  language: Language,
  tree: JsonTree,
  { ignoreCarried = false } = {},
): BarnumDocument {
  const list = childAt(tree.root, 'steps')?.node;
  const children = (isJsonArray(list?.value) && list.children) || [];
  if (children.length > LIMITS.nodes + 1) throw new LimitExceeded('nodes', list?.from);
  const found = children.flatMap((child) => {
    const { value } = child.node;
    const step = isJsonObject(value) ? stepIn(value) : undefined;
    return step ? [{ child, ...followLinks(ignoreCarried ? asRun(step) : step, child.node, source) }] : [];
  });
  const settings = isJsonObject(tree.root.value) ? settingsFrom(tree.root.value) : {};
  const all = found.map(({ step }) => step);
  const routesStamp = routesStampIn(all);
  const lifted = (routesStamp === undefined ? lift : liftFolder)(language, settings, all);
  const steps = new Map(found.map((item, index) => [lifted.stepKeys[index] ?? '', item]));
  const linkFindings = [...steps].flatMap(([key, { step, findings }]) =>
    findings.map((finding) => ({ ...finding, key, node: step.name })),
  );
  return { ...lifted, source, tree, settings, steps, linkFindings, routesStamp };
}

/** A topology in the terms of the document: those of a folder export, or of a one-file config. */
export const lowerFor = ({ routesStamp, edits }: BarnumDocument, topology: Topology): LoweredConfig =>
  routesStamp === undefined ? lower(topology, edits) : lowerFolder(topology);
