import { listed, quoted } from '../base/text/wording';
import { baseTool } from '../meaning/powers';
import { secondsIn } from '../model/duration';
import { asList, listAt } from '../model/entries';
import type { Entry, EntryValue } from '../model/model';
import type { Owner, Row } from '../model/rows';
import { SCRIPT_KEYS } from './values';

export interface FieldFacts {
  readonly owner: Owner;
  readonly key: string;
  readonly row?: Row;
  readonly before?: EntryValue;
  readonly after?: EntryValue;
  /** The entries beside it in the new version. */
  readonly siblings: readonly Entry[];
  /** Whether its node is new, so that it has nothing to lose. */
  readonly isNewNode?: boolean;
}

type Rule = (facts: FieldFacts) => string | false | undefined;

function onlyIn(some: EntryValue | undefined, others: EntryValue | undefined): string[] {
  const known = new Set(asList(others));
  return asList(some).filter((item) => !known.has(item));
}
const named = (items: readonly string[]): string => listed(items.map(quoted));
const defaultOf = (row: Row | undefined): string | undefined => (row?.type === 'block' ? undefined : row?.default);

const READ_ONLY_TOOLS = new Set(['Read', 'Glob', 'Grep', 'LS', 'NotebookRead', 'TodoRead', 'TodoWrite']);
const POWERS = new Map([
  ['Bash', 'runs any shell command'],
  ['Write', 'creates and overwrites files'],
  ['Edit', 'changes files'],
  ['MultiEdit', 'changes files'],
  ['NotebookEdit', 'changes files'],
  ['WebFetch', 'reaches the network'],
  ['WebSearch', 'reaches the network'],
  ['Task', 'starts other agents'],
]);

const newTools: Rule = ({ key, before, after }) => {
  if (!['tools', 'allowed-tools', 'allow'].includes(key)) return undefined;
  const had = new Set(asList(before));
  if (key === 'tools' && had.size > 0 && asList(after).length === 0)
    return 'Without a list of tools it may use every tool.';
  const gained = onlyIn(after, before).filter(
    (tool) => !READ_ONLY_TOOLS.has(baseTool(tool)) && !had.has(baseTool(tool)),
  );
  if (gained.length === 0) return undefined;
  const power = gained.length === 1 ? POWERS.get(gained[0] ?? '') : undefined;
  const what = named(gained) + (power ? `, which ${power}` : '');
  return key === 'tools' ? `It is given ${what}.` : `No approval is needed for ${what}.`;
};

const WHEN_LOST = new Map<string, string>([
  ['deny', 'No longer denied'],
  ['disallowed-tools', 'No longer disallowed'],
  ['ask', 'No longer asked about first'],
  ['never-reads', 'No longer kept from it'],
  ['ask-reads', 'No longer asked about first'],
  ['checks', 'No longer checked'],
  ['covers', 'No longer guarded'],
  ['untrusted', 'No longer distrusted'],
  ['refuse-after-untrusted', 'No longer refused'],
  ['outbound', 'No longer in need of approval'],
  ['typed-only-programs', 'No longer in need of approval'],
]);

const lostRestriction: Rule = ({ key, before, after, siblings }) => {
  const heading = WHEN_LOST.get(key);
  if (!heading) return undefined;
  const stricter = listAt(siblings, key === 'ask-reads' ? 'never-reads' : 'deny');
  const kept = new Set([...asList(after), ...(key.startsWith('ask') ? stricter : [])]);
  const lost = asList(before).filter((item) => !kept.has(item) && !kept.has(baseTool(item)));
  return lost.length > 0 && `${heading}: ${named(lost)}.`;
};

const WHEN_GAINED = new Map<string, string>([
  ['mcp-servers', 'It may now call the tools of'],
  ['writes', 'It may now write'],
  ['readers', 'The secret may now be read by'],
  ['outside-sandbox', 'The sandbox no longer holds'],
  ['scopes', 'It now signs in with the scope'],
]);

const gainedAccess: Rule = ({ key, before, after, isNewNode }) => {
  const gained = WHEN_GAINED.has(key) && !(isNewNode && key === 'writes') ? onlyIn(after, before) : [];
  return gained.length > 0 && `${WHEN_GAINED.get(key)} ${named(gained)}.`;
};

interface Scale {
  /** From the strictest to the loosest. Words on one step mean the same. */
  readonly steps: readonly string[];
  readonly unset?: string;
  readonly says: string;
}

const PERMISSIONS: Scale = {
  steps: [
    'plan supervised',
    'confirm interactive default',
    'acceptEdits',
    'auto autonomous dontAsk',
    'bypass unrestricted bypassPermissions',
  ],
  unset: 'default',
  says: 'Its permissions are wider',
};
const SCALES = new Map<string, Scale>([
  ['permissions', PERMISSIONS],
  ['permission-mode', PERMISSIONS],
  ['sandbox', { steps: ['true docker', 'network-only', 'none false'], unset: 'none', says: 'The sandbox is weaker' }],
  ['isolation', { steps: ['worktree', 'none'], unset: 'none', says: 'It is no longer isolated' }],
  ['behavior', { steps: ['blocking', 'advisory'], says: 'A failure no longer stops the flow' }],
  [
    'on-fail',
    { steps: ['halt bounce-back retry fallback', 'skip continue'], unset: 'halt', says: 'A failure is let through' },
  ],
  ['on-timeout', { steps: ['halt fallback', 'skip'], says: 'The run goes on when nobody answers' }],
  ['mode', { steps: ['refuse', 'shadow'], unset: 'refuse', says: 'It only logs what it would refuse' }],
  ['strength', { steps: ['refuse', 'detect', 'hope', 'none'], says: 'It is enforced less firmly' }],
  ['trust', { steps: ['untrusted', 'trusted'], unset: 'trusted', says: 'What it returns is now trusted' }],
  ['in', { steps: ['read-only', 'read-write'], says: 'Agents may now write there' }],
  ['out', { steps: ['none', 'pr', 'direct'], says: 'Changes leave with less review' }],
]);

const loosened: Rule = ({ key, row, before, after, isNewNode }) => {
  const scale = SCALES.get(key);
  if (!scale || (isNewNode && scale !== PERMISSIONS)) return undefined;
  const [from = '', to = ''] = [before, after].map((value) => asList(value)[0] ?? defaultOf(row) ?? scale.unset);
  const rank = (value: string): number =>
    scale.steps.findIndex((step) => step.split(' ').includes(value.split(/\s/, 1)[0] ?? ''));
  if (scale === PERMISSIONS && rank(to) < 0) return `What ${quoted(to)} permits is not known.`;
  return rank(from) >= 0 && rank(to) > rank(from) && `${scale.says}: ${to}, where it was ${from}.`;
};

/** A gate has no fallback in the language, so one that names a node does not hold the run either. */
const gateFallsBack: Rule = ({ owner, key, after }) =>
  owner === 'gate' && key === 'on-fail' && asList(after)[0]?.startsWith('fallback') && 'A failure is let through.';

const waitsLess: Rule = ({ owner, key, before, after, siblings, isNewNode }) => {
  if (owner !== 'human' || key !== 'timeout' || isNewNode || listAt(siblings, 'on-timeout')[0] !== 'skip') return false;
  const [from, to] = [before, after].map((value) => secondsIn(asList(value)[0] ?? '') ?? Infinity);
  return Number(to) < Number(from) && `The run goes on when nobody answers within ${asList(after)[0]}.`;
};

const movedGate: Rule = ({ owner, key, before, after }) => {
  const left = owner === 'gate' && (key === 'after' || key === 'before') ? onlyIn(before, after) : [];
  return left.length > 0 && `The gate no longer stands ${key} ${named(left)}.`;
};

const changedScript: Rule = ({ key, before, after }) => {
  if (!SCRIPT_KEYS.has(key) && key !== 'args') return undefined;
  if (asList(after).length === 0) return key !== 'args' && before !== undefined && 'A script no longer runs.';
  return before === undefined ? 'A new script runs.' : 'The script that runs is a different one.';
};

const newAddress: Rule = ({ key, after }) =>
  ['url', 'base-url', 'endpoint', 'token-url'].includes(key) &&
  after !== undefined &&
  `Data now goes to ${named(asList(after))}.`;

const higherBound: Rule = ({ owner, key, row, before, after, isNewNode }) => {
  if (isNewNode || !/^(max([-_].+)?|cap|retry)$/.test(key) || row?.type === 'duration') return undefined;
  const [from, to] = [before, after].map((value) => asList(value)[0] ?? defaultOf(row));
  const amount = (text: string | undefined): number => Number(text?.replace(/^\$/, ''));
  if (amount(to) > amount(from))
    return owner === 'edge'
      ? `The loop may run ${to} times, up from ${from}.`
      : `The limit rises from ${from} to ${to}.`;
  return amount(from) > 0 && to === undefined && !key.includes('retr') && `The limit of ${from} is gone.`;
};

const RULES = [
  newTools,
  lostRestriction,
  gainedAccess,
  loosened,
  gateFallsBack,
  waitsLess,
  movedGate,
  changedScript,
  newAddress,
  higherBound,
];

/** Why a reviewer should look twice at a field whose value changed, came or went. */
export const fieldRisks = (facts: FieldFacts): string[] => RULES.flatMap((rule) => rule(facts) || []);
