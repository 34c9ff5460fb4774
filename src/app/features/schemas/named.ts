import { sequence } from '@core/model/command';
import { addSchema, attachSchema, freeSchemaName, removeSchema } from '@core/commands/schemas';
import { schemaNamed } from '@core/model/lookup';
import type { ElementKey, NamedSchema } from '@core/model/model';
import { dispatch } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import { dispatchWithCare, openStudio } from './studio-state';

/** Adds an empty named schema. With `attachTo` it becomes that node's output. */
export function createSchema(
  doc: OpenDocument,
  base: string,
  { open = false, attachTo }: { open?: boolean; attachTo?: ElementKey },
): void {
  const name = freeSchemaName(doc.state().topology, base);
  dispatch(doc, attachTo === undefined ? addSchema(name) : sequence(addSchema(name), attachSchema(attachTo, name)));
  const added = schemaNamed(doc.state().topology, name);
  if (added && open) openStudio(doc, added);
}

export function deleteSchema(doc: OpenDocument, { key, name }: NamedSchema): void {
  dispatchWithCare(doc, removeSchema(key), `Remove the schema ${name}?`, 'Remove');
}
