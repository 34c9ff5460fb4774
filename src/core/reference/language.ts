import { NODE_KINDS } from '../model/model';
import { PATTERNS, STRUCTURE, TYPE_WORDS } from '../languages/at/vocabulary/structure';
import { BARNUM_KEYS, JSON_SCHEMA_KEYS } from '../languages/barnum/vocabulary/keys';
import { describeRow } from '../model/vocabulary/describe';
import { RESERVED_WORDS } from '../languages/at/vocabulary/reserved';
import type { Owner, Row } from '../model/rows';
import { AT_VOCABULARY } from '../languages/at/vocabulary';
import { code, page, table } from './markdown';

type Namer = (row: Row) => string;

const isNamed = (row: Row): boolean => row.type === 'block' && row.named === true;
const atName: Namer = (row) => (row.key === '*' ? 'NAME' : row.key + (isNamed(row) ? ' NAME' : ''));
const jsonName: Namer = (row) => row.key + (isNamed(row) ? '[]' : '');

/** A table of the rows, and after it one for each block among them that has not had its own. */
function tablesFor(path: readonly string[], rows: readonly Row[], nameOf: Namer, shown: Set<readonly Row[]>): string[] {
  const cells = rows.map((row) => [
    code(nameOf(row)) + (row.newer ? ' †' : ''),
    describeRow(row),
    row.help.replaceAll('<', '\\<'),
  ]);
  const inner = rows.flatMap((row) => {
    const own = row.rows?.filter((candidate) => !JSON_SCHEMA_KEYS.includes(candidate)) ?? [];
    if (!row.rows || own.length === 0 || shown.has(row.rows)) return [];
    shown.add(row.rows);
    const innerPath = [...path, nameOf(row)];
    return [`### ${innerPath.map(code).join(' › ')}`, ...tablesFor(innerPath, own, nameOf, shown)];
  });
  return [table(['Key', 'Value', 'Meaning'], cells), ...inner];
}

function atSections(): string[] {
  const shown = new Set<readonly Row[]>();
  const section = (title: string, owner: Owner, path: string[]): string[] => [
    `## ${title}`,
    ...tablesFor(path, [...(STRUCTURE[owner] ?? []), ...AT_VOCABULARY[owner]], atName, shown),
  ];
  return [
    ...section('The root block', 'document', []),
    ...NODE_KINDS.flatMap((kind) => section(code(kind === 'orchestrator' ? kind : `${kind} NAME`), kind, [kind])),
    ...section('Edge attributes', 'edge', []),
  ];
}

export function languageReference(): string {
  return page(
    'Language reference',
    `Every key of the AgenTopology language (\`.at\`), then [those of a Barnum 0.2 config](#barnum). † marks what came after
compiler 0.2.5, up to 0.13.1. A key that is not listed is kept, and is never an error.`,
    '## Syntax of `.at`',
    table(
      ['Form', 'Meaning'],
      [
        ['`topology NAME : [PATTERN, ...] { }`', `The root. The known patterns are ${PATTERNS.join(', ')}.`],
        ['`fragment NAME { }`', 'A root that another file includes.'],
        ['`key: value`', 'A field. A string is in double quotes, on one line, with no escapes. A list is `[a, "b"]`.'],
        ['`30s`, `5m`, `2h`, `1d`', 'A duration.'],
        ['`prompt { TEXT }`', 'Raw text. Its braces must pair up.'],
        ['`# TEXT`', 'A comment, to the end of the line.'],
        ['`a -> b -> c`, `a -> [b, c]`, `[a, b] -> c`', 'In `flow`: a chain, a fan-out, a fan-in.'],
        ['`a -x-> b`, `a -x[TYPE]-> b`', 'An edge that is taken on any error, or on one type of error.'],
        [
          '`a -> b [when a.field.inner >= 3, max 2]`',
          'Attributes. The operators are `==`, `!=`, `>`, `>=`, `<` and `<=`.',
        ],
      ],
    ),
    '## Types of schema fields',
    table(
      ['Type', 'Meaning'],
      [
        ...Object.entries(TYPE_WORDS).map(([word, help]) => [code(word), help]),
        ['`array of TYPE`', 'A list of one type.'],
        ['`a | b`, `enum(a, b)`', 'One of these values.'],
        ['`NAME`, `ref(NAME)`', 'A named schema.'],
        ['`key: ? TYPE`, `key?: TYPE`', 'A field that may be left out.'],
      ],
    ),
    ...atSections(),
    '## Reserved words',
    'No node may have one of these names. Case matters.',
    [...RESERVED_WORDS].toSorted().join(', '),
    '## Barnum',
    'A config is JSON5. `value_schema` holds a JSON Schema, of draft 2020-12 unless its `$schema` names another.',
    ...tablesFor([], BARNUM_KEYS, jsonName, new Set()),
  );
}
