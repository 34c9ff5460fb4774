import { expose } from 'comlink';
import { sampleOf } from '@core/model/schema/sample';
import { compileSchema, validateValue, type CompiledSchema } from '@core/model/schema/validator';
import type { JsonSchema } from '@core/model/json';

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
