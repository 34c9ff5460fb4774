import { Braces, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '@core/base/text/wording';
import { fieldsOf } from '@core/model/fields';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { IconButton } from '../../ui/Button';
import { Section } from '../../ui/Field';
import { LongList } from '../../ui/LongList';
import { createSchema, deleteSchema } from './named';
import { openStudio } from './studio-state';
import './named-schemas.css';

export function NamedSchemas(): ReactNode {
  const doc = useDocument();
  const { language, root, schemas } = useDocumentState((state) => state.topology);
  if (!language.can.nameSchemas && root === undefined && schemas.length === 0) return null;
  const add = (
    <IconButton
      className="small"
      icon={Plus}
      label="Add schema"
      onClick={() => createSchema(doc, 'result', { open: true })}
    />
  );
  return (
    <Section title="Schemas" tools={add}>
      {schemas.length === 0 && (
        <p className="hint">A named schema says what agents give, and lets conditions be checked.</p>
      )}
      <LongList className="named-schemas boxed" aria-label="Schemas" items={schemas} rowHeight={28}>
        {(named) => (
          <li key={named.key}>
            <button type="button" onClick={() => openStudio(doc, named)}>
              <Braces />
              <span className="ellipsis">{named.name}</span>
              <span className="hint">{counted(fieldsOf(named.schema).length, 'field')}</span>
            </button>
            <IconButton
              className="small"
              icon={Trash2}
              label={`Remove schema ${named.name}`}
              onClick={() => deleteSchema(doc, named)}
            />
          </li>
        )}
      </LongList>
    </Section>
  );
}
