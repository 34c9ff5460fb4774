import { expose } from 'comlink';
import { sampleOf } from '@core/schema/sample';
import { compileSchema, validateValue, type CompiledSchema } from '@core/schema/validator';
import type { JsonSchema } from '@core/topology/json';

const api = {
  problemsOf(schema: JsonSchema): Pick<CompiledSchema, 'errors' | 'notes'> {
    const { errors, notes } = compileSchema(schema);
    return { errors, notes };
  },
  validateValue,
  sampleOf,
};

export type SchemaApi = typeof api;

expose(api);
