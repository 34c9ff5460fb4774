import { valuesOf } from '../../../meaning/regions';
import { testsOf } from '../../../meaning/edge-conditions';
import type { Fix } from '../../../model/finding';
import { assuming, edit } from '../../../checks/repairs';
import { sequence } from '../../../model/command';
import { removeEntry, setField } from '../../../commands/entries';
import { renameEnumValue, renameField } from '../../../commands/schema-renames';
import { traceCondition } from '../../../model/schema/usage';
import { replace, slice } from '../../../base/text/edit';
import { parseCondition, printCondition } from '../../../model/condition';
import { textAt } from '../../../model/entries';
import { edgeAt, groupBy, nodeNamed } from '../../../model/lookup';
import type { Edge, Topology } from '../../../model/model';
import type { Binding } from '../binding/bind';
import { breakLike } from '../lint/edits';
import { hopsWithAttributes, nearAttribute, strangeAttributes } from '../lint/keys';
import { portabilityRule, problem } from '../lint/text-rule';
import type { Attribute, FlowItem, Hop } from '../syntax/tree';
import { printEdge } from '../write/flow';

const WITHOUT_COLON = new Set(['when', 'max', 'per', 'wait', 'weight', 'join']);
const looksLikeFlag = ({ targets }: Hop): boolean => /^(race|reflection)/.test(targets.names[0]?.text ?? '');

function attributeFault(text: string, attribute: Attribute, next: Attribute | undefined): string | undefined {
  const { key, value } = attribute;
  const hasColon = value !== undefined && slice(text, { from: key.to, to: value.from }).includes(':');
  if (hasColon && WITHOUT_COLON.has(key.text)) return `do not read "${key.text}" with a colon`;
  if (key.text === 'tolerance' && !hasColon) return 'read "tolerance" only with a colon';
  if (key.text === 'when' && next && !slice(text, { from: attribute.to, to: next.from }).includes(','))
    return 'end a condition only at a comma';
  const isMisspelt =
    value?.type === 'scalar' && /^(tolerance|wait|weight)$/.test(key.text) && /^(".*"|\.\d+)$/.test(value.text);
  return isMisspelt ? `drop a "${key.text}" that is in quotes or starts with a dot` : undefined;
}

/** Names and arrows alone, which all compilers read. */
const isPlain = (text: string, statement: FlowItem): boolean => !slice(text, statement).includes('[');

/** How compilers misread a statement, as the rest of a sentence. */
function faultOf(text: string, statement: FlowItem): { fault: string; code?: string } | undefined {
  const { hops } = statement;
  const last = hops.at(-1);
  const [bracket] = last?.brackets ?? [];
  if (!last) return undefined;
  if (last.brackets.length > 1) return { fault: "need all of an edge's attributes in one bracket", code: 'V92' };
  const fault = [
    hops.some(({ sources }) => text[sources.from] === '[') &&
      'know no list before an arrow, and take it for the name of a node',
    hops.some((hop) => hop !== last && hop.brackets.length > 0) && 'read attributes only at the end of a line',
    (slice(text, statement).includes('\n') || /,\s*\]$/.test(slice(text, last.targets))) &&
      'need a list of targets on one line, with no comma at its end',
    bracket && last.attributes[0]?.from !== bracket.from + 1 && 'need an attribute directly after the "["',
    !bracket &&
      text[last.targets.from] === '[' &&
      looksLikeFlag(last) &&
      'take these targets for attributes, and lose the edges',
    ...last.attributes.map((attribute, index) => attributeFault(text, attribute, last.attributes[index + 1])),
  ].find(Boolean);
  return fault ? { fault } : undefined;
}

/** One line for each source of each arrow. Comments inside the statement go above. */
function respelt(
  { text, edges: syntax }: Binding,
  statement: FlowItem,
  edges: readonly Edge[],
  dropped: ReadonlySet<string>,
): string {
  const lines = [...groupBy(edges, ({ key }) => syntax.get(key)?.hop)].flatMap(([hop, own]) => {
    const fans = hop && looksLikeFlag(hop) ? own.map((edge) => [edge]) : [...groupBy(own, ({ from }) => from).values()];
    return fans.flatMap(([first, ...rest]) => {
      if (!first) return [];
      const to = rest.length > 0 ? `[${[first, ...rest].map((edge) => edge.to).join(', ')}]` : first.to;
      const entries = first.entries
        .filter(({ key }) => !dropped.has(key))
        .map(({ key, value }) => ({ key, value: key === 'weight' ? String(value).replace(/^\./, '0.') : value }));
      return [printEdge({ ...first, to, entries })];
    });
  });
  const notes = statement.hops.flatMap(({ sources, targets }, index) =>
    [...(index === 0 ? [sources] : []), targets].flatMap((group) => slice(text, group).match(/#.*/g) ?? []),
  );
  return [...notes, ...lines].join(breakLike(text, statement.from));
}

export const flowSpelling = portabilityRule(
  {
    id: 'flow-spelling',
    portability: 'Flow lines that compilers misread',
    codes: ['V92'],
    summary:
      'A flow line has a fan-in, two brackets, an unknown attribute, or attributes or targets in a form that compilers misread (F11, F12, F13).',
  },
  function* (reading) {
    const { binding } = reading;
    const { text } = binding;
    const strange = strangeAttributes(reading);
    const unknownIn = ({ hops }: FlowItem): Attribute[] =>
      strange.size === 0
        ? []
        : hops.flatMap(({ attributes }) => attributes).filter((each) => strange.has(each) && !nearAttribute(each));
    let edgesBy: Map<FlowItem | undefined, Edge[]> | undefined;
    for (const statement of binding.containers.flow?.body?.items ?? []) {
      if (statement.type !== 'flow' || isPlain(text, statement)) continue;
      const unknown = unknownIn(statement);
      const { fault, code } = faultOf(text, statement) ?? {
        fault: unknown[0] && `know no attribute "${unknown[0].key.text}"`,
      };
      if (!fault) continue;
      edgesBy ??= groupBy(binding.topology.edges, ({ key }) => binding.edges.get(key)?.statement);
      const edges = edgesBy.get(statement) ?? [];
      if (!edges[0]) continue;
      const names = new Set(unknown.map(({ key }) => key.text));
      const notes = unknown
        .map((attribute) => `# ${slice(text, attribute)}${breakLike(text, statement.from)}`)
        .join('');
      const remedy = edit('Rewrite the line', replace(statement, notes + respelt(binding, statement, edges, names)));
      const choice =
        names.size > 0
          ? `The edge attribute "${[...names].join('", "')}" means nothing to a compiler, and became a comment.`
          : undefined;
      yield { ...problem(edges[0].key, statement, `Compilers ${fault}.`, assuming(choice, remedy)), code };
    }
  },
);

const FLAG_WORD = /\b(race|reflection)\b/;
const MAY_BE_MISREAD = /"|per\s|race|reflection/;

/** Joins the words of the field or value that `pattern` finds with `_`, in the schema and in every condition. */
function asOneWord(topology: Topology, edge: Edge | undefined, pattern: RegExp): Fix | undefined {
  const test = edge && testsOf(topology).get(edge);
  if (!test) return undefined;
  const { value, path } = test.condition;
  const { fields, tested } = traceCondition(topology, test.condition, edge);
  const depth = path.findIndex((name) => pattern.test(name));
  const old = path[depth] ?? String(value);
  const name = /[\s-]/.test(old) ? old.replaceAll(/[\s-]+/g, '_') : `${old}_`;
  const field = fields[depth];
  const isListed = tested && pattern.test(old) && valuesOf(test.field.schema)?.includes(value);
  const command = field ? renameField(field, name) : isListed && renameEnumValue(tested, value, name);
  return command
    ? { title: `Rename "${old}" to "${name}"`, command, choice: `"${old}" was renamed to "${name}".` }
    : undefined;
}

export const conditionSpelling = portabilityRule(
  {
    id: 'condition-spelling',
    portability: 'Conditions that compilers misread',
    summary:
      "A condition's value is in quotes, which compilers keep, or holds a space, or the condition holds the word of an attribute (F13).",
  },
  function* ({ binding, topology }) {
    for (const [hop, key] of hopsWithAttributes(binding)) {
      const when = hop.attributes.findLast((attribute) => attribute.key.text === 'when')?.value;
      if (when?.type !== 'scalar' || !MAY_BE_MISREAD.test(when.text)) continue;
      const condition = parseCondition(when.text);
      if (!condition) continue;
      const bare = printCondition({ ...condition, quoted: false });
      const flag = FLAG_WORD.exec(when.text)?.[0];
      if (condition.quoted && !bare.endsWith('"')) {
        const message = `Compilers keep the quotes, so they compare with "${condition.value}" in quotes and find ${condition.value} untested.`;
        yield problem(key, when, message, edit('Remove the quotes', replace(when, when.text.replaceAll('"', ''))));
      } else if (/per\s+[=!<>]/.test(when.text)) {
        const tight = when.text.replace(/\s*([=!<>]=?)\s*/, '$1');
        yield problem(
          key,
          when,
          'Compilers take the "per" that ends this field for the attribute "per".',
          edit('Remove the spaces around the operator', replace(when, tight)),
        );
      } else if (condition.operator === '==' && /\s/.test(String(condition.value))) {
        const message = 'Compilers end the value of a condition at its first space.';
        yield problem(key, when, message, asOneWord(topology, edgeAt(topology, key), /\s/));
      } else if (flag) {
        yield problem(
          key,
          when,
          `Compilers take the "${flag}" in this condition for the attribute "${flag}".`,
          asOneWord(topology, edgeAt(topology, key), FLAG_WORD),
        );
      }
    }
  },
);

export const joinOnEdge = portabilityRule(
  {
    id: 'join-on-edge',
    portability: 'Joins that compilers discard',
    summary: '`join` is an attribute of an edge. It counts only as a field of the target.',
  },
  function* (reading) {
    const { topology } = reading;
    for (const { key, to, entries, file } of topology.edges) {
      const join = textAt(entries, 'join');
      if (join === undefined || file !== undefined) continue;
      const target = nodeNamed(topology, to);
      const canHold = target?.kind === 'agent' || target?.kind === 'action';
      const moves = canHold && textAt(target.entries, 'join') === undefined;
      const command = sequence(removeEntry(key, ['join']), ...(moves ? [setField(target.key, ['join'], join)] : []));
      const message = `Compilers discard "join" on an edge. It counts only as a field of "${to}".`;
      yield {
        at: { key, path: ['join'], part: 'whole' },
        message,
        fixes: [{ title: moves ? `Move it to "${to}"` : 'Remove it', command }],
      };
    }
  },
);
