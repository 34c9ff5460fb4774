import { Code, Plus } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import {
  isNumeric,
  operatorsFor,
  outputTarget,
  quotesValues,
  startingCondition,
  testableFields,
  type TestableField,
} from '@core/commands/conditions';
import { updateEdge } from '@core/commands/edges';
import { subjectOf } from '@core/meaning/edge-conditions';
import {
  HANDED_VALUE,
  longDigitsIn,
  OPERATORS,
  parseCondition,
  parseLiteral,
  parseTypedNumber,
  printCondition,
  printNumber,
  type Condition,
  type Operator,
} from '@core/model/condition';
import type { Edge } from '@core/model/model';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button, IconButton } from '../../ui/Button';
import { Field, Section } from '../../ui/Field';
import { TextInput } from '../../ui/TextInput';
import { SettledSelect } from '../../workspace/SettledSelect';
import { NewOutputForm } from './NewOutputForm';

const OPERATOR_NAMES: Record<Operator, string> = {
  '==': 'is',
  '!=': 'is not',
  '>=': 'at least',
  '<=': 'at most',
  '>': 'above',
  '<': 'below',
};

interface ComparisonProps {
  readonly field: TestableField;
  /** Undefined until a value has been typed. */
  readonly condition: Condition | undefined;
  readonly quoted: boolean;
  readonly onChange: (condition: Condition, gesture?: string) => string | undefined;
}

function Comparison({ field, condition, quoted, onChange }: ComparisonProps): ReactElement {
  const [firstOperator, setFirstOperator] = useState<Operator>('==');
  const base = condition ?? { node: field.node, path: field.path, operator: firstOperator, value: '', quoted };
  const values = field.values && [...new Set([...field.values, base.value])];

  function typeValue(text: string, gesture: string): string | undefined {
    const literal = field.kind === 'string' ? text : parseLiteral(text.trim());
    const value = isNumeric(field) ? parseTypedNumber(text) : literal;
    if (value === undefined) return 'Enter a number.';
    if (text.includes('"')) return 'A value cannot hold a double quote.';
    return onChange({ ...base, value, digits: longDigitsIn(text.trim()) }, gesture);
  }

  function chooseOperator(symbol: string): void {
    const operator = OPERATORS.find((candidate) => candidate === symbol) ?? '==';
    if (condition) onChange({ ...condition, operator });
    else setFirstOperator(operator);
  }

  return (
    <div className="comparison">
      <Field label="Operator">
        {(id) => (
          <SettledSelect id={id} className="input" value={base.operator} onChoose={chooseOperator}>
            {[...new Set([...operatorsFor(field), base.operator])].map((operator) => (
              <option key={operator} value={operator}>{`${operator} ${OPERATOR_NAMES[operator]}`}</option>
            ))}
          </SettledSelect>
        )}
      </Field>
      <Field label="Value">
        {(id) =>
          values ? (
            <SettledSelect
              id={id}
              className="input"
              value={String(values.indexOf(base.value))}
              onChoose={(index) => onChange({ ...base, value: values[Number(index)] ?? '' })}
            >
              {values.map((value, index) => (
                <option key={index} value={index}>
                  {String(value)}
                </option>
              ))}
            </SettledSelect>
          ) : (
            <TextInput
              id={id}
              live
              value={
                typeof base.value === 'number' ? (condition?.digits ?? printNumber(base.value)) : String(base.value)
              }
              placeholder="Type a value"
              inputMode={isNumeric(field) ? 'decimal' : 'text'}
              onCommit={typeValue}
            />
          )
        }
      </Field>
    </div>
  );
}

export function ConditionBuilder({ edge }: { readonly edge: Edge }): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const offered = useMemo(() => testableFields(topology, edge), [topology, edge]);
  const written = edge.when === undefined ? undefined : parseCondition(edge.when);
  const [wantsText, setWantsText] = useState(false);
  const [isAdding, setIsAdding] = useState(false);
  /** A text field that was chosen while `edge.when` was `over`, and waits for its value. */
  const [waiting, setWaiting] = useState<{ name: string; over?: string }>();

  const isUnlisted = written && !offered.some((field) => subjectOf(field) === subjectOf(written));
  const fields: TestableField[] = isUnlisted ? [...offered, { ...written, kind: 'any' }] : offered;
  const chosen = waiting && waiting.over === edge.when ? waiting.name : written ? subjectOf(written) : '';
  const field = fields.find((candidate) => subjectOf(candidate) === chosen);
  const asText = wantsText || (edge.when !== undefined && !written);

  function setWhen(when: string | undefined, gesture?: string): string | undefined {
    const refusal = dispatch(doc, updateEdge(edge.key, { when }), { gesture, quiet: gesture !== undefined });
    if (refusal === undefined) setWaiting(undefined);
    return refusal;
  }

  function chooseField(name: string): void {
    const next = fields.find((candidate) => subjectOf(candidate) === name);
    const condition = next && startingCondition(topology, edge, next);
    if (next && !condition) setWaiting({ name, over: edge.when });
    else setWhen(condition && printCondition(condition));
  }

  const subject = edge.chosen ? HANDED_VALUE : edge.from;
  const toggle = (
    <IconButton
      className="small"
      icon={Code}
      label="Edit as text"
      aria-pressed={asText}
      onClick={() => setWantsText(!asText)}
    />
  );
  return (
    <Section title="Condition" tools={toggle}>
      {asText ? (
        <TextInput
          aria-label="Condition text"
          className="code"
          shape="wrap"
          value={edge.when ?? ''}
          placeholder={`${subject}.score > 80`}
          onCommit={setWhen}
        />
      ) : (
        <>
          <Field label="Field">
            {(id) => (
              <SettledSelect id={id} className="input" data-first-focus value={chosen} onChoose={chooseField}>
                <option value="">No condition</option>
                {fields.map((option) => (
                  <option key={subjectOf(option)}>{subjectOf(option)}</option>
                ))}
              </SettledSelect>
            )}
          </Field>
          {field && (
            <Comparison
              key={chosen}
              field={field}
              condition={written && subjectOf(written) === chosen ? written : undefined}
              quoted={quotesValues(topology, field)}
              onChange={(condition, gesture) => setWhen(printCondition(condition), gesture)}
            />
          )}
          {isAdding && (
            <NewOutputForm
              edge={edge}
              onDone={(name) => {
                setIsAdding(false);
                if (name !== undefined) setWaiting({ name: `${subject}.${name}`, over: edge.when });
              }}
            />
          )}
          {!isAdding && outputTarget(topology, edge) && (
            <Button tone="quiet" className="add" icon={Plus} onClick={() => setIsAdding(true)}>
              {edge.chosen ? 'New field' : 'New output'}
            </Button>
          )}
        </>
      )}
      {edge.chosen && (
        <p className="hint">
          The condition tests the value handed to {edge.to}. It is stated in the instructions; Barnum does not enforce
          it.
        </p>
      )}
    </Section>
  );
}
