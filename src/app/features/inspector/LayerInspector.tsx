import type { ReactElement } from 'react';
import { entriesAt } from '@core/commands/entries';
import { tiesOf, type Cause, type Satellite, type Tie } from '@core/diagram/layers';
import { renameSatellite } from '@core/diagram/layers/edit';
import { entryAt } from '@core/model/entries';
import { Field } from '../../ui/Field';
import { TextInput } from '../../ui/TextInput';
import { renameInAllFiles } from '../../workspace/renaming/rename';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { ImportedFile } from '../links/ImportedFile';
import { labelFor } from './choices';
import { CardButton, Connections } from './Connections';
import { EntriesForm } from './EntriesForm';
import { FieldControl } from './FieldControl';

function CauseControl({ cause: { at, row } }: { readonly cause: Cause }): ReactElement {
  const entry = useDocumentState((state) => entryAt(entriesAt(state.topology, at.key) ?? [], ...at.path));
  return <FieldControl owner={at.key} path={at.path} row={row} label={row.label ?? labelFor(row.key)} entry={entry} />;
}

export function SatelliteInspector({ satellite }: { readonly satellite: Satellite }): ReactElement {
  const doc = useDocument();
  const { key, kind, block, at, opens } = satellite;
  const cause = useDocumentState((state) => tiesOf(state.topology, key)[0]?.causes[0]);
  const name = block?.name ?? (kind === 'file' ? cause?.text : undefined);
  const rename = (typed: string): string | undefined =>
    renameInAllFiles(doc, { old: name ?? '', name: typed.trim(), command: renameSatellite(key, typed.trim()) });
  return (
    <>
      <div className="section">
        {opens !== undefined && <ImportedFile file={opens} />}
        {name === undefined ? (
          cause && <CauseControl cause={cause} />
        ) : (
          <Field label={block ? 'Name' : 'Path'}>{(id) => <TextInput id={id} value={name} onCommit={rename} />}</Field>
        )}
        {block && <EntriesForm owner={at.key} path={at.path} rows={block.rows} entries={block.entries} />}
      </div>
      <Connections card={key} />
    </>
  );
}

export function TieEnds({ tie: { source, verb, target } }: { readonly tie: Tie }): ReactElement {
  return (
    <div>
      <CardButton card={source} note={verb} />
      <CardButton card={target} />
    </div>
  );
}

export function TieInspector({ tie }: { readonly tie: Tie }): ReactElement {
  const fields = new Map(tie.causes.map((cause) => [`${cause.at.key} ${cause.at.path.join()}`, cause]));
  return (
    <div className="section">
      <TieEnds tie={tie} />
      {[...fields].map(([field, cause]) => (
        <CauseControl key={field} cause={cause} />
      ))}
      {fields.size === 0 && <p className="hint">No field sets this line. It follows from the rest of the design.</p>}
    </div>
  );
}
