import { FileJson, Maximize2, Share2, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { attachSchema, extractSchema, freeSchemaName, setSchema } from '@core/commands/schemas';
import { counted } from '@core/base/text/wording';
import { describeTarget, slotKeyword, type SchemaTarget } from '@core/model/schema/targets';
import { usersOfSchema } from '@core/model/schema/usage';
import { schemaNamed } from '@core/model/lookup';
import type { NamedSchema, TopologyNode } from '@core/model/model';
import type { SchemaSlot } from '@core/model/outputs';
import { LinkControl } from '../links/LinkControl';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { IconButton } from '../../ui/Button';
import { Field, Section } from '../../ui/Field';
import { createSchema } from './named';
import { SchemaForm } from './SchemaForm';
import { SchemaName } from './SchemaName';
import { dispatchWithCare, openStudio } from './studio-state';
import { Uses } from './Uses';
import { SettledSelect } from './SettledSelect';
import './inspector-schemas.css';

// No schema can have this name.
const NEW_SCHEMA = '+';

function StudioButtons({ target }: { readonly target: SchemaTarget }): ReactElement {
  const doc = useDocument();
  const subject = useDocumentState((state) => describeTarget(state.topology, target));
  return (
    <>
      <IconButton
        className="small"
        icon={FileJson}
        label={`Edit ${subject} as JSON Schema`}
        onClick={() => openStudio(doc, target, 'json')}
      />
      <IconButton
        className="small"
        icon={Maximize2}
        label={`Open ${subject} in the studio`}
        onClick={() => openStudio(doc, target)}
      />
    </>
  );
}

function Slot({ node, slot }: { readonly node: TopologyNode; readonly slot: SchemaSlot }): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const target = { key: node.key, slot };
  const subject = describeTarget(topology, target);
  const link = slot === 'inputSchema' ? node.inputLink : undefined;
  const isSet = node[slot] !== undefined;
  const share = (): unknown => dispatch(doc, extractSchema(target, freeSchemaName(topology, `${node.name}-result`)));
  return (
    <div className="schema-slot" role="group" aria-label={subject}>
      <div className="schema-slot-head">
        <code className="ellipsis">{slotKeyword(topology, slot)}</code>
        <span className="spacer" />
        {isSet && slot !== 'inputSchema' && node.outputRef === undefined && (
          <IconButton className="small" icon={Share2} label="Make it a named schema" onClick={share} />
        )}
        {(isSet || link !== undefined) && (
          <IconButton
            className="small"
            icon={Trash2}
            label={`Remove ${subject}`}
            onClick={() => dispatchWithCare(doc, setSchema(target, undefined), `Remove ${subject}?`, 'Remove')}
          />
        )}
        <StudioButtons target={target} />
      </div>
      {link !== undefined && <LinkControl node={node} slot="inputLink" />}
      <SchemaForm target={target} />
      {link === undefined && slot === 'inputSchema' && <LinkControl node={node} slot="inputLink" />}
    </div>
  );
}

function NamedForm({ named, isNew }: { readonly named: NamedSchema; readonly isNew?: boolean }): ReactElement {
  return (
    <div className="schema-slot" role="group" aria-label={`schema ${named.name}`}>
      <div className="schema-slot-head">
        <SchemaName named={named} isNew={isNew} />
        <StudioButtons target={named} />
      </div>
      <SchemaForm target={{ key: named.key }} />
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
  const filled = (['outputs', 'outputSchema'] as const).filter((slot) => node[slot] !== undefined);

  function choose(name: string): void {
    if (name === NEW_SCHEMA) {
      createSchema(doc, `${node.name}-result`, { attachTo: node.key });
      setSchemasMade(schemasMade + 1);
    } else
      dispatchWithCare(doc, attachSchema(node.key, name || undefined), `Change the output of ${node.name}?`, 'Change');
  }

  return (
    <Section title="Output">
      <Field label="Output schema">
        {(id) => (
          <SettledSelect
            id={id}
            className={`input ${outputRef === undefined ? 'unset' : ''}`}
            value={outputRef ?? ''}
            onChoose={choose}
          >
            <option value="">Its own fields</option>
            {outputRef !== undefined && !named && <option value={outputRef}>{outputRef} (not declared)</option>}
            {topology.schemas.map(({ key, name }) => (
              <option key={key}>{name}</option>
            ))}
            <option value={NEW_SCHEMA}>New named schema…</option>
          </SettledSelect>
        )}
      </Field>
      {named && <NamedForm key={schemasMade} named={named} isNew={schemasMade > 0} />}
      {others.length > 0 && (
        <p className="hint">Shared with {counted(others.length, 'other user')}: an edit here changes it for all.</p>
      )}
      {(filled.length > 0 || named ? filled : [usual]).map((slot) => (
        <Slot key={slot} node={node} slot={slot} />
      ))}
    </Section>
  );
}

export function NodeSchemas({ node }: { readonly node: TopologyNode }): ReactElement {
  const { language, root } = useDocumentState((state) => state.topology);
  const isStep = !language.can.declareOutputs && root === undefined;
  const hasOutput = [node.outputs, node.outputSchema, node.outputRef].some((part) => part !== undefined);
  const gives = hasOutput || (!isStep && (node.kind === 'agent' || node.kind === 'orchestrator'));
  const takes = isStep || node.kind === 'agent' || (node.inputSchema ?? node.inputLink) !== undefined;
  return (
    <>
      {gives && <Output node={node} />}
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
