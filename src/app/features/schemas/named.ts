import { sequence } from '@core/model/command';
import { addSchema, attachSchema, freeSchemaName, removeSchema } from '@core/commands/schemas';
import { schemaNamed } from '@core/model/lookup';
import type { ElementKey, NamedSchema } from '@core/model/model';
import { dispatch, designer } from '../../workspace/legacy';
import { dispatchWithCare, openStudio } from './studio-state';

/** Adds an empty named schema. With `attachTo` it becomes that node's output. */
export function createSchema(
  base: string,
  { open = false, attachTo }: { open?: boolean; attachTo?: ElementKey },
): void {
  const name = freeSchemaName(designer().topology, base);
  dispatch(attachTo === undefined ? addSchema(name) : sequence(addSchema(name), attachSchema(attachTo, name)));
  const added = schemaNamed(designer().topology, name);
  if (added && open) openStudio(added);
}

export function deleteSchema({ key, name }: NamedSchema): void {
  dispatchWithCare(removeSchema(key), `Remove the schema ${name}?`, 'Remove');
}
