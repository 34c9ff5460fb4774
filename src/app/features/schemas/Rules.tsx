import type { ReactElement, ReactNode } from 'react';
import { updateSchemaAt } from '@core/commands/schemas-fields';
import { withMember } from '@core/model/schema/json-path';
import { kindOf, otherKeywords, type Kind } from '@core/model/schema/kinds';
import { readPattern } from '@core/model/schema/pattern';
import type { SchemaAddress } from '@core/model/schema/targets';
import { asObject, digitsAt, member, type Json, type JsonSchema } from '@core/model/json';
import { dispatch } from '../../workspace/dispatch';
import { useDocument } from '../../workspace/hooks';
import { Field } from '../../ui/Field';
import { TextInput } from '../../ui/TextInput';
import { FORMATS } from '../editor/json-schema-help';
import { openStudio } from './studio-state';
import { digitsOf } from '@core/model/json-numbers';
import { isNullable, stepsToWrapped, withNull, withoutNull } from '@core/model/schema/nullable';

interface Rule {
  readonly keyword: string;
  readonly label: string;
  readonly type: 'text' | 'pattern' | 'number' | 'count';
  /** How it reads while the details are closed; `%` stands for the value. */
  readonly short?: string;
  readonly help?: string;
  readonly suggestions?: readonly string[];
}

const TITLE: Rule = { keyword: 'title', label: 'Title', type: 'text' };
const DESCRIPTION: Rule = { keyword: 'description', label: 'Description', type: 'text' };
const RANGE: readonly Rule[] = [
  { keyword: 'minimum', label: 'At least', type: 'number', short: '≥ %' },
  { keyword: 'maximum', label: 'At most', type: 'number', short: '≤ %' },
  { keyword: 'exclusiveMinimum', label: 'More than', type: 'number', short: '> %' },
  { keyword: 'exclusiveMaximum', label: 'Less than', type: 'number', short: '< %' },
];
const RULES: Partial<Record<Kind, readonly Rule[]>> = {
  string: [
    {
      keyword: 'pattern',
      label: 'Pattern',
      type: 'pattern',
      short: '%',
      help: 'A regular expression. Without ^ and $ it may match anywhere.',
    },
    {
      keyword: 'format',
      label: 'Format',
      type: 'text',
      short: '%',
      help: 'A hint to the agent. It is enforced only when $schema names draft 4, 6 or 7.',
      suggestions: FORMATS,
    },
    { keyword: 'minLength', label: 'Min length', type: 'count', short: 'length ≥ %' },
    { keyword: 'maxLength', label: 'Max length', type: 'count', short: 'length ≤ %' },
  ],
  number: RANGE,
  integer: RANGE,
  list: [
    { keyword: 'minItems', label: 'Min items', type: 'count', short: 'items ≥ %' },
    { keyword: 'maxItems', label: 'Max items', type: 'count', short: 'items ≤ %' },
  ],
};

interface RulesProps {
  readonly address: SchemaAddress;
  readonly schema: JsonSchema;
  /** The schema around this one, where it is the type in `anyOf: [TYPE, null]` or the like. */
  readonly wrapper?: RulesProps;
}

const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

/** Words about the value stand on its wrapper, unless the type inside has them already. */
function holderOf(part: RulesProps, keyword: string): RulesProps {
  const isAbout = keyword === DESCRIPTION.keyword || keyword === TITLE.keyword;
  return isAbout && part.wrapper && member(part.schema, keyword) === undefined ? part.wrapper : part;
}

/** A title is offered only where a generator has written one. */
function rulesFor(part: RulesProps): { rule: Rule; holder: RulesProps }[] {
  return [TITLE, DESCRIPTION, ...(RULES[kindOf(part.schema)] ?? [])]
    .map((rule) => ({ rule, holder: holderOf(part, rule.keyword) }))
    .filter(({ rule, holder }) => !otherKeywords(holder.schema).includes(rule.keyword))
    .filter(({ rule, holder }) => rule !== TITLE || member(holder.schema, rule.keyword) !== undefined);
}

function textOf(schema: JsonSchema, keyword: string): string {
  const value = member(schema, keyword) ?? '';
  return typeof value === 'string' ? value : (digitsAt(asObject(schema), keyword) ?? JSON.stringify(value));
}

function faultIn(text: string, { type }: Rule): string | undefined {
  if (type === 'count') return /^\d+$/.test(text.trim()) ? undefined : 'Write a whole number, 0 or more.';
  if (type === 'number')
    return DECIMAL.test(text.trim()) && Number.isFinite(Number(text)) ? undefined : 'Write a number, such as 3 or 0.5.';
  const pattern = type === 'pattern' ? readPattern(text) : undefined;
  return pattern?.kind === 'broken' ? `This is no regular expression: ${pattern.reason}.` : undefined;
}

function RuleField({ address, schema, rule }: RulesProps & { readonly rule: Rule }): ReactElement {
  const doc = useDocument();
  const set = (value: Json | undefined, digits?: string): string | undefined =>
    dispatch(
      doc,
      updateSchemaAt(address, (old) => withMember(old, rule.keyword, value, digits)),
      { quiet: true },
    );

  function commit(text: string): string | undefined {
    if (text === '') return set(undefined);
    const fault = faultIn(text, rule);
    if (fault !== undefined || rule.type === 'text' || rule.type === 'pattern') return fault ?? set(text);
    return set(Number(text), digitsOf(text.trim(), Number(text)));
  }

  return (
    <div className={rule === DESCRIPTION || rule === TITLE ? 'whole-line' : undefined}>
      <Field label={rule.label} help={rule.help ?? rule.keyword}>
        {(id) => (
          <TextInput
            id={id}
            className={rule.type === 'pattern' ? 'code' : ''}
            shape={rule === DESCRIPTION ? 'lines' : undefined}
            suggestions={rule.suggestions}
            value={textOf(schema, rule.keyword)}
            onCommit={commit}
          />
        )}
      </Field>
    </div>
  );
}

export function OtherFieldsSwitch({ address, schema }: RulesProps): ReactNode {
  const doc = useDocument();
  if (kindOf(schema) !== 'object' || otherKeywords(schema).includes('additionalProperties')) return null;
  const allow = (isAllowed: boolean): unknown =>
    dispatch(
      doc,
      updateSchemaAt(address, (old) => withMember(old, 'additionalProperties', isAllowed ? undefined : false)),
    );
  return (
    <label className="row schema-switch" title="additionalProperties">
      <input
        type="checkbox"
        checked={member(schema, 'additionalProperties') !== false}
        onChange={({ target }) => allow(target.checked)}
      />
      Allow other fields
    </label>
  );
}

/** `typed` is what the schema is apart from null. */
export function NullSwitch({ address, schema, typed }: RulesProps & { readonly typed: JsonSchema }): ReactNode {
  const doc = useDocument();
  if (['any', 'custom'].includes(kindOf(typed)) && !isNullable(schema)) return null;
  return (
    <label className="row schema-switch">
      <input
        type="checkbox"
        checked={isNullable(schema)}
        onChange={({ target }) => dispatch(doc, updateSchemaAt(address, target.checked ? withNull : withoutNull))}
      />
      Allow null
    </label>
  );
}

/** The controls for all that a schema can say beside its type. */
export function Rules({ children, ...part }: RulesProps & { readonly children: ReactNode }): ReactElement {
  return (
    <div className="schema-rules">
      {rulesFor(part).map(({ rule, holder }) => (
        <RuleField key={rule.keyword} {...holder} rule={rule} />
      ))}
      <div className="row whole-line schema-switches">
        {children}
        <OtherFieldsSwitch {...part} />
      </div>
    </div>
  );
}

/** The rules in a few words. `hasSwitch` says that whether other fields are allowed is shown anyway. */
export function RuleTags({ hasSwitch, ...part }: RulesProps & { readonly hasSwitch?: boolean }): ReactElement {
  const said = rulesFor(part).filter(
    ({ rule, holder }) => rule.short && member(holder.schema, rule.keyword) !== undefined,
  );
  const description = member(holderOf(part, 'description').schema, 'description');
  return (
    <>
      {said.map(({ rule: { keyword, short = '' }, holder }) => (
        <span className="tag ellipsis" key={keyword} title={keyword}>
          {short.replace('%', () => textOf(holder.schema, keyword))}
        </span>
      ))}
      {!hasSwitch && member(part.schema, 'additionalProperties') === false && (
        <span className="tag">no other fields</span>
      )}
      {typeof description === 'string' && <span className="hint ellipsis">{description}</span>}
    </>
  );
}

/** The keywords that the form keeps but cannot edit. */
export function OtherKeywords({ address: { key, slot }, schema, wrapper }: RulesProps): ReactElement {
  const doc = useDocument();
  const [wrapping] = stepsToWrapped(wrapper?.schema);
  const around = otherKeywords(wrapper?.schema ?? {}).filter((keyword) => keyword !== wrapping);
  return (
    <>
      {[...new Set([...around, ...otherKeywords(schema)])].map((keyword) => (
        <button
          type="button"
          className="tag other-keyword"
          key={keyword}
          title={`The form keeps ${keyword} as it is. Click to edit it as JSON Schema.`}
          onClick={() => openStudio(doc, { key, slot }, 'json')}
        >
          {keyword}
        </button>
      ))}
    </>
  );
}
