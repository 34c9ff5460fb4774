import { ChevronDown } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { counted } from '@core/base/text/wording';
import { retypeAt } from '@core/commands/schemas-fields';
import { fieldsOf } from '@core/model/fields';
import { member, type JsonObject, type JsonSchema } from '@core/model/json';
import { valueAt } from '@core/model/schema/json-path';
import { isNullable, stepsToWrapped, withoutNull } from '@core/model/schema/nullable';
import type { SchemaAddress } from '@core/model/schema/targets';
import { conditionsOn } from '@core/model/schema/usage';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { IconButton } from '../../ui/Button';
import { NullSwitch, OtherKeywords, Rules, RuleTags } from './Rules';
import { dispatchWithCare } from './studio-state';
import { TypeSelect } from './TypeSelect';
import { Uses } from './Uses';

export interface SchemaPart {
  readonly address: SchemaAddress;
  readonly schema: JsonSchema;
  /** What labels call it: a field's name, or `items of lines`. */
  readonly subject: string;
}

interface SchemaLineProps extends SchemaPart {
  readonly head: ReactNode;
  readonly tools?: ReactNode;
  readonly tail?: ReactNode;
  /** Set for a row with no name yet, which is not in the document. */
  readonly onUnsavedType?: (blank: JsonObject) => void;
  /** Draws what lies inside the type. */
  readonly children: (typed: SchemaPart) => ReactNode;
}

/** The fields of an object, or of the objects in a list, which no other type has room for. */
function fieldsLost(schema: JsonSchema): string | undefined {
  const items = member(schema, 'items');
  if (items !== undefined) return fieldsLost(items);
  const count = fieldsOf(schema).length;
  return count > 0 ? `${counted(count, 'field')} inside it would be removed.` : undefined;
}

/** The part that has the type, as it is apart from null. In `anyOf: [TYPE, null]` that lies one level down. */
function typedPart({ address, schema, subject }: SchemaPart): SchemaPart {
  const steps = stepsToWrapped(schema);
  const path = [...address.path, ...steps];
  return { address: { ...address, path }, schema: withoutNull(valueAt(schema, steps) ?? {}), subject };
}

/** A type, its rules, and whatever lies inside it. */
export function SchemaLine({ head, tools, tail, onUnsavedType, children, ...part }: SchemaLineProps): ReactElement {
  const { address, schema, subject } = part;
  const doc = useDocument();
  const [isOpen, setOpen] = useState(false);
  const topology = useDocumentState((state) => state.topology);
  const isSaved = !onUnsavedType;
  const uses = isSaved && address.path.at(-2) === 'properties' ? conditionsOn(topology, address) : [];
  const typed = typedPart(part);
  const wrapper = stepsToWrapped(schema).length > 0 ? part : undefined;
  const retype = (blank: JsonObject): void =>
    dispatchWithCare(
      doc,
      retypeAt(typed.address, blank),
      `Change the type of ${subject}?`,
      'Change type',
      fieldsLost(typed.schema),
    );
  return (
    <>
      <div className="schema-line">
        {head}
        <TypeSelect
          label={`Type of ${subject}`}
          target={address}
          schema={typed.schema}
          onChange={onUnsavedType ?? retype}
        />
        {tools}
        <IconButton
          className="small"
          icon={ChevronDown}
          label={`Details of ${subject}`}
          disabled={!isSaved}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
        {tail}
      </div>
      {isSaved && (
        <div className="schema-inside">
          <div className="schema-tags">
            {!isOpen && isNullable(schema) && <span className="tag">or null</span>}
            <OtherKeywords {...typed} wrapper={wrapper} />
            {!isOpen && uses.length > 0 && (
              <button type="button" className="tag" data-severity="info" onClick={() => setOpen(true)}>
                {counted(uses.length, 'condition')}
              </button>
            )}
            {!isOpen && <RuleTags {...typed} wrapper={wrapper} />}
          </div>
          {isOpen && (
            <div className="schema-details" role="group" aria-label={`Rules of ${subject}`}>
              <Rules {...typed} wrapper={wrapper}>
                <NullSwitch {...part} typed={typed.schema} />
              </Rules>
              {uses.length > 0 && <Uses uses={uses} label={`Conditions on ${subject}`} />}
            </div>
          )}
          {children(typed)}
        </div>
      )}
    </>
  );
}
