import type { ReactElement } from 'react';
import { renameSchema } from '@core/commands/schemas';
import type { NamedSchema } from '@core/model/model';
import { renameInAllFiles } from '../../workspace/renaming/rename';
import { useDocument } from '../../workspace/hooks';
import { TextInput } from '../../ui/TextInput';

export function SchemaName({ named, isNew }: { readonly named: NamedSchema; readonly isNew?: boolean }): ReactElement {
  const doc = useDocument();
  return (
    <TextInput
      className="schema-title"
      aria-label="Schema name"
      autoFocus={isNew}
      value={named.name}
      onCommit={(name) =>
        renameInAllFiles(doc, { old: named.name, name: name.trim(), command: renameSchema(named.key, name.trim()) })
      }
    />
  );
}
