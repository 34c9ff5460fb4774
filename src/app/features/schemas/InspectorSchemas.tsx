import { useState, type ReactElement, type ReactNode } from 'react';
import { attachSchema, extractSchema, freeSchemaName, setSchema } from '@core/commands/schemas';
import { counted } from '@core/base/text/wording';
import { describeTarget, type SchemaTarget } from '@core/model/schema/targets';
import { usersOfSchema } from '@core/model/schema/usage';
import { schemaNamed } from '@core/model/lookup';
import type { NamedSchema, TopologyNode } from '@core/model/model';
import type { SchemaSlot } from '@core/model/outputs';
import { LinkControl } from '../links/LinkControl';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Section } from '../../ui/Field';
import { createSchema } from './named';
import { SchemaForm } from './SchemaForm';
import { SchemaName } from './SchemaName';
import { dispatchWithCare, openStudio } from './studio-state';
import { Uses } from './Uses';
import { SettledSelect } from '../../workspace/SettledSelect';
import { isHeldBack, useDraftAt } from './draft-store';
import { sequence } from '@core/model/command';
import { fieldsOf } from '@core/model/fields';
import { isIdentical } from '@core/model/equal';
import { typeKeywords } from '@core/model/schema/kinds';
import './inspector-schemas.css';

// No schema can have this name.
const NEW_SCHEMA = '+';

interface ToolProps {
  readonly label?: string;
  readonly onClick: () => void;
  readonly children: string;
}

function Tool({ label, onClick, children }: ToolProps): ReactElement {
  return (
    <button type="button" aria-label={label} onClick={onClick}>
      {children}
    </button>
  );
}

/** What can be done with a schema as a whole. */
function Tools({ target, children }: { readonly target: SchemaTarget; readonly children?: ReactNode }): ReactElement {
  const doc = useDocument();
  const subject = useDocumentState((state) => describeTarget(state.topology, target));
  const drafts = [useDraftAt({ ...target, view: 'json' }), useDraftAt({ ...target, view: 'dsl' })];
  const waiting = drafts.find(isHeldBack);
  return (
    <div className="schema-tools">
      {waiting && (
        <button
          type="button"
          className="tag"
          data-severity="warning"
          onClick={() => openStudio(doc, target, waiting.view)}
        >
          A draft is waiting
        </button>
      )}
      <Tool label={`Open ${subject} in the studio`} onClick={() => openStudio(doc, target)}>
        Studio
      </Tool>
      <Tool label={`Edit ${subject} as JSON Schema`} onClick={() => openStudio(doc, target, 'json')}>
        JSON Schema
      </Tool>
      {children}
    </div>
  );
}

/** The fields of `outputs` that `output-schema` does not repeat with the same type. */
function withoutTwins({ outputs, outputSchema }: TopologyNode): ReadonlySet<string> {
  const twins = new Map(fieldsOf(outputSchema).map(({ name, schema }) => [name, typeKeywords(schema)]));
  const own = fieldsOf(outputs).filter(({ name, schema }) => !isIdentical(typeKeywords(schema), twins.get(name)));
  return new Set(own.map(({ name }) => name));
}

/** A node's own fields. An output that is declared in two blocks is shown as one. */
function Slot({ node, slot }: { readonly node: TopologyNode; readonly slot: SchemaSlot }): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const target = { key: node.key, slot };
  const subject = describeTarget(topology, target);
  const isInput = slot === 'inputSchema';
  const link = isInput ? node.inputLink : undefined;
  const isSet = node[slot] !== undefined;
  const second: SchemaTarget | undefined =
    slot === 'outputSchema' && node.outputs !== undefined ? { key: node.key, slot: 'outputs' } : undefined;
  const share = (): unknown => dispatch(doc, extractSchema(target, freeSchemaName(topology, `${node.name}-result`)));
  function remove(): void {
    const removals = [target, second ?? []].flat().map((one) => setSchema(one, undefined));
    dispatchWithCare(
      doc,
      sequence(...removals),
      `Remove the ${isInput ? 'input' : 'output'} of ${node.name}?`,
      'Remove',
    );
  }
  return (
    <div className="schema-slot" role="group" aria-label={subject}>
      {link !== undefined && <LinkControl node={node} slot="inputLink" />}
      {second && <SchemaForm target={second} only={withoutTwins(node)} />}
      <SchemaForm target={target} />
      <Tools target={target}>
        {isSet && !isInput && node.outputRef === undefined && (
          <Tool label="Make it a named schema" onClick={share}>
            Name it
          </Tool>
        )}
        {(isSet || link !== undefined) && (
          <Tool label={`Remove ${subject}`} onClick={remove}>
            Remove
          </Tool>
        )}
      </Tools>
      {link === undefined && isInput && <LinkControl node={node} slot="inputLink" />}
    </div>
  );
}

function NamedForm({ named, isNew }: { readonly named: NamedSchema; readonly isNew?: boolean }): ReactElement {
  return (
    <div className="schema-slot" role="group" aria-label={`schema ${named.name}`}>
      <div className="schema-slot-head">
        <span className="hint">Name</span>
        <SchemaName named={named} isNew={isNew} />
      </div>
      <SchemaForm target={{ key: named.key }} />
      <Tools target={{ key: named.key }} />
    </div>
  );
}

function Output({ node }: { readonly node: TopologyNode }): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const [schemasMade, setSchemasMade] = useState(0);
  const { outputRef } = node;
  const named = outputRef === undefined ? undefined : schemaNamed(topology, outputRef);
  const others = named ? usersOfSchema(topology, named.name).filter(({ key }) => key !== node.key) : [];
  // The orchestrator has only `outputs`. For an agent, `output-schema` is the one that a compiler reads types from.
  const usual: SchemaSlot = node.kind === 'agent' ? 'outputSchema' : 'outputs';
  const filled = (['outputSchema', 'outputs'] as const).find((slot) => node[slot] !== undefined);

  function choose(name: string): void {
    if (name === NEW_SCHEMA) {
      createSchema(doc, `${node.name}-result`, { attachTo: node.key });
      setSchemasMade(schemasMade + 1);
    } else
      dispatchWithCare(doc, attachSchema(node.key, name || undefined), `Change the output of ${node.name}?`, 'Change');
  }

  return (
    <Section title="Output">
      <SettledSelect aria-label="Output schema" className="input" value={outputRef ?? ''} onChoose={choose}>
        <option value="">Its own fields</option>
        {outputRef !== undefined && !named && <option value={outputRef}>{outputRef} (not declared)</option>}
        {topology.schemas.length > 0 && (
          <optgroup label="The fields of a named schema">
            {topology.schemas.map(({ key, name }) => (
              <option key={key}>{name}</option>
            ))}
          </optgroup>
        )}
        <option value={NEW_SCHEMA}>New named schema…</option>
      </SettledSelect>
      {named && <NamedForm key={schemasMade} named={named} isNew={schemasMade > 0} />}
      {others.length > 0 && (
        <p className="hint">Shared with {counted(others.length, 'other user')}: an edit here changes it for all.</p>
      )}
      {named && filled && <p className="hint">It also gives fields of its own:</p>}
      {(filled ?? !named) && <Slot key={filled ?? usual} node={node} slot={filled ?? usual} />}
    </Section>
  );
}

/** The children stand right after the output. */
export function NodeSchemas({
  node,
  children,
}: {
  readonly node: TopologyNode;
  readonly children?: ReactNode;
}): ReactElement {
  const { language, root } = useDocumentState((state) => state.topology);
  const isStep = !language.can.declareOutputs && root === undefined;
  const hasOutput = [node.outputs, node.outputSchema, node.outputRef].some((part) => part !== undefined);
  const gives = hasOutput || (!isStep && (node.kind === 'agent' || node.kind === 'orchestrator'));
  const takes = isStep || node.kind === 'agent' || (node.inputSchema ?? node.inputLink) !== undefined;
  return (
    <>
      {gives && <Output node={node} />}
      {children}
      {takes && (
        <Section title="Input">
          <Slot node={node} slot="inputSchema" />
        </Section>
      )}
    </>
  );
}

/** For a named schema that is selected, as by the cursor in its text. */
export function SchemaInspector({ named }: { readonly named: NamedSchema }): ReactElement {
  const topology = useDocumentState((state) => state.topology);
  const uses = usersOfSchema(topology, named.name);
  return (
    <>
      <Section title="Fields">
        <NamedForm named={named} />
      </Section>
      <Section title="Used by">
        {uses.length > 0 ? <Uses uses={uses} label="Used by" /> : <p className="hint">Nothing uses it yet.</p>}
      </Section>
    </>
  );
}
