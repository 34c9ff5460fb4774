import { FileInput } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TopologyNode } from '@core/model/model';
import { rowsFor } from '@core/model/vocabulary';
import { renameNodeTo } from '../../workspace/renaming/rename';
import { NoteFields } from '../notes/NoteFields';
import { FileLink } from '../links/FileLink';
import { NodeSchemas } from '../schemas/InspectorSchemas';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Field } from '../../ui/Field';
import { TextInput } from '../../ui/TextInput';
import { EntriesForm } from './EntriesForm';
import { Routes } from './Routes';

export function NodeInspector({ node }: { readonly node: TopologyNode }): ReactElement {
  const doc = useDocument();
  const language = useDocumentState((state) => state.topology.language);
  return (
    <>
      <div className="section">
        {node.file !== undefined && (
          <p className="callout" data-severity="info">
            <FileInput />
            <span>
              This node is declared in <FileLink file={node.file} place={{ key: node.key }} />, and changes are written
              there.
            </span>
          </p>
        )}
        {node.kind !== 'orchestrator' && (
          <Field label="Name">
            {(id) => <TextInput id={id} value={node.name} onCommit={(name) => renameNodeTo(doc, node.key, name)} />}
          </Field>
        )}
        <EntriesForm owner={node.key} rows={rowsFor(language, node.kind)} entries={node.entries} />
      </div>
      <NoteFields elementKey={node.key} />
      <NodeSchemas node={node}>{!language.can.chooseSuccessors && <Routes node={node} />}</NodeSchemas>
    </>
  );
}
