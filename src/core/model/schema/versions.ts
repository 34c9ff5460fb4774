import { Ajv, type Options } from 'ajv';
import Ajv04 from 'ajv-draft-04';
import addFormats, { type FormatName } from 'ajv-formats';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import draft06 from 'ajv/dist/refs/json-schema-draft-06.json' with { type: 'json' };

/** An edition of JSON Schema, which its specification calls a draft. */
export interface SchemaVersion {
  readonly name: string;
  /** Before 2019-09, formats are asserted and the keywords beside a `$ref` have no effect. */
  readonly isOld: boolean;
  readonly create: (options: Options) => Ajv;
}

const FORMATS_04: FormatName[] = ['date', 'date-time', 'email', 'hostname', 'ipv4', 'ipv6', 'regex', 'time', 'uri'];
const FORMATS_06: FormatName[] = [...FORMATS_04, 'json-pointer', 'uri-reference', 'uri-template'];
const FORMATS_07: FormatName[] = [...FORMATS_06, 'relative-json-pointer'];
const SINCE_07 = ['if', 'then', 'else'];
const SINCE_06 = ['const', 'contains', 'propertyNames', ...SINCE_07];

function oldVersion(
  name: string,
  formats: FormatName[],
  unknown: readonly string[],
  make: SchemaVersion['create'],
): SchemaVersion {
  return {
    name,
    isOld: true,
    create(options) {
      const ajv = addFormats(make({ ...options, ignoreKeywordsWithRef: true }), formats);
      for (const keyword of unknown) ajv.removeKeyword(keyword);
      return ajv;
    },
  };
}

// Ajv refuses a schema that holds `id`, which since draft 6 is only an unknown keyword.
function newVersion(name: string, make: SchemaVersion['create']): SchemaVersion {
  return { name, isOld: false, create: (options) => make({ ...options, validateFormats: false }).removeKeyword('id') };
}

export const DEFAULT_VERSION: SchemaVersion = newVersion('2020-12', (options) => new Ajv2020(options));

/** By the canonical URI of each, without its `#`. */
export const VERSIONS: ReadonlyMap<string, SchemaVersion> = new Map([
  ['https://json-schema.org/draft/2020-12/schema', DEFAULT_VERSION],
  ['https://json-schema.org/draft/2019-09/schema', newVersion('2019-09', (options) => new Ajv2019(options))],
  ['http://json-schema.org/draft-07/schema', oldVersion('7', FORMATS_07, ['id'], (options) => new Ajv(options))],
  [
    'http://json-schema.org/draft-06/schema',
    oldVersion('6', FORMATS_06, ['id', ...SINCE_07], (options) =>
      new Ajv({ ...options, defaultMeta: draft06.$id }).addMetaSchema(draft06),
    ),
  ],
  ['http://json-schema.org/draft-04/schema', oldVersion('4', FORMATS_04, SINCE_06, (options) => new Ajv04(options))],
]);
