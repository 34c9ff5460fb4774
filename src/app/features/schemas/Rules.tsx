import type { ReactElement } from 'react';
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

interface Rule {
  readonly keyword: string;
  readonly label: string;
  readonly type: 'text' | 'pattern' | 'number' | 'count';
  /** How it reads while the details are closed; `%` stands for the value. */
  readonly short?: string;
  readonly help?: string;
  readonly suggestions?: readonly string[];
}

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
}

interface SetOptions {
  readonly quiet?: boolean;
  readonly digits?: string;
}

const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

function rulesFor(schema: JsonSchema): Rule[] {
  const others = otherKeywords(schema);
  return [DESCRIPTION, ...(RULES[kindOf(schema)] ?? [])].filter(({ keyword }) => !others.includes(keyword));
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

/** The controls for all that a schema can say beside its type. */
export function Rules({ address, schema }: RulesProps): ReactElement {
  const doc = useDocument();
  const set = (
    keyword: string,
    value: Json | undefined,
    { quiet = true, digits }: SetOptions = {},
  ): string | undefined =>
    dispatch(
      doc,
      updateSchemaAt(address, (old) => withMember(old, keyword, value, digits)),
      { quiet },
    );

  function commit(rule: Rule, text: string): string | undefined {
    if (text === '') return set(rule.keyword, undefined);
    const fault = faultIn(text, rule);
    if (fault !== undefined || rule.type === 'text' || rule.type === 'pattern') return fault ?? set(rule.keyword, text);
    return set(rule.keyword, Number(text), { digits: digitsOf(text.trim(), Number(text)) });
  }

  return (
    <div className="schema-rules">
      {rulesFor(schema).map((rule) => (
        <div key={rule.keyword} className={rule === DESCRIPTION ? 'whole-line' : undefined}>
          <Field label={rule.label} help={rule.help ?? rule.keyword}>
            {(id) => (
              <TextInput
                id={id}
                className={rule.type === 'pattern' ? 'code' : ''}
                shape={rule === DESCRIPTION ? 'lines' : undefined}
                suggestions={rule.suggestions}
                value={textOf(schema, rule.keyword)}
                onCommit={(text) => commit(rule, text)}
              />
            )}
          </Field>
        </div>
      ))}
      {kindOf(schema) === 'object' && !otherKeywords(schema).includes('additionalProperties') && (
        <label className="row whole-line" title="additionalProperties">
          <input
            type="checkbox"
            checked={member(schema, 'additionalProperties') !== false}
            onChange={({ target }) => set('additionalProperties', target.checked ? undefined : false, { quiet: false })}
          />
          Allow other fields
        </label>
      )}
    </div>
  );
}

/** The rules in a few words. */
export function RuleTags({ schema }: Pick<RulesProps, 'schema'>): ReactElement {
  const said = rulesFor(schema).filter(({ keyword, short }) => short && member(schema, keyword) !== undefined);
  const description = member(schema, 'description');
  return (
    <>
      {said.map(({ keyword, short = '' }) => (
        <span className="tag ellipsis" key={keyword} title={keyword}>
          {short.replace('%', () => textOf(schema, keyword))}
        </span>
      ))}
      {member(schema, 'additionalProperties') === false && <span className="tag">no other fields</span>}
      {typeof description === 'string' && <span className="hint ellipsis">{description}</span>}
    </>
  );
}

/** The keywords that the form keeps but cannot edit. */
export function OtherKeywords({ address: { key, slot }, schema }: RulesProps): ReactElement {
  const doc = useDocument();
  return (
    <>
      {otherKeywords(schema).map((keyword) => (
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
