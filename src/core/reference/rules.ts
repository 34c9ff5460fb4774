import { CHECK_FAILED, COMMON_READER_RULES } from '../checks/reader-rules';
import { type RuleInfo, type Rule, rulesIn } from '../checks/rule';
import { groupBy } from '../model/lookup';
import { NODE_KINDS } from '../model/model';
import { describeRow } from '../model/vocabulary/describe';
import type { Row } from '../model/rows';
import { AT_VOCABULARY } from '../languages/at/vocabulary';
import { ruleSetOf } from '../document/rules';
import { LANGUAGES } from '../document/languages';
import { code, page, table } from './markdown';

const LAST_CODE = 168;

/** Why each of the compiler's rules that we lack is left out. */
export const NOT_CHECKED: Readonly<Record<string, readonly number[]>> = {
  'They cannot fire in the compiler either. The same faults are reported without a code.': [42, 43, 46, 53],
  'They depend on the platform that is compiled for.': [109, 130, 132, 135, 137, 140, 141],
  'They need the disk or the date.': [126, 145, 146, 167],
  'They are advice on a design, or guess at what a text is meant to be.': [
    93, 96, 108, 110, 114, 115, 117, 118, 120, 136, 157, 166,
  ],
  'The same text is a `syntax`, `lone-brace` or `unknown-key` finding here.': [131, 155],
};

interface RowRule {
  readonly code: string;
  readonly rule: string;
  readonly field: string;
  readonly must: string;
}

function rowRules(owner: string, rows: readonly Row[]): RowRule[] {
  return rows.flatMap((row) => {
    const inner = rowRules(row.key === '*' ? owner : row.key, row.rows ?? []);
    if (row.type === 'block') return inner;
    const field = `${owner} ${row.key}`.trim();
    const own = [
      { code: row.code, rule: 'bad-value', must: `be: ${describeRow({ ...row, default: undefined })}` },
      { code: row.refersCode, rule: 'unknown-reference', must: `name a declared ${row.refers}` },
      { code: row.requiredCode, rule: 'missing-field', must: 'be there' },
    ];
    return [...own.flatMap((entry) => (entry.code ? [{ ...entry, code: entry.code, field }] : [])), ...inner];
  });
}

const ROW_RULES = [...NODE_KINDS, 'edge' as const, 'document' as const]
  .flatMap((owner) => rowRules(owner === 'document' ? '' : owner, AT_VOCABULARY[owner]))
  .toSorted((a, b) => Number(a.code.slice(1)) - Number(b.code.slice(1)));

const RULE_SETS = LANGUAGES.map((language) => ({ language, rules: ruleSetOf(language) }));

const READER_RULES = [...COMMON_READER_RULES, ...RULE_SETS.flatMap(({ rules }) => rules.ofReader), CHECK_FAILED];

const RULES_BY_HEADING = groupBy(
  RULE_SETS.flatMap(({ rules }) => Object.entries(rules.groups)),
  ([heading]) => heading,
);

/** Every rule of every language, once. */
export const ALL_RULES: readonly Rule[] = [...new Set(RULE_SETS.flatMap(({ rules }) => rulesIn(rules)))];

function formatsOf(rule: RuleInfo): string {
  const [only, other] = RULE_SETS.filter(({ rules }) =>
    [...rules.ofReader, ...rulesIn(rules)].some((own) => own === rule),
  );
  return only && !other ? only.language.labels.tool : 'both';
}

/** The numbers of the compiler's rules that nothing here reports. */
export function uncheckedCodes(): number[] {
  const checked = new Set([
    ...[...READER_RULES, ...ALL_RULES].flatMap(({ codes = [] }) => codes),
    ...ROW_RULES.map((rule) => rule.code),
  ]);
  return Array.from({ length: LAST_CODE }, (_, index) => index + 1).filter((number) => !checked.has(`V${number}`));
}

function ruleTable(rules: readonly RuleInfo[]): string {
  return table(
    ['Rule', 'Level', 'Format', 'Codes', 'Fires when'],
    rules.map((rule) => [code(rule.id), rule.severity, formatsOf(rule), rule.codes?.join(', ') ?? '', rule.summary]),
  );
}

export function ruleReference(): string {
  const byDemand = groupBy(ROW_RULES, (rule) => `${rule.code} ${rule.rule} ${rule.must}`);
  return page(
    'Rule reference',
    `Every finding has a rule id, and the number of the AgenTopology compiler's rule where there is one.
[Checking](checking.md) says what the levels mean and how to use the fixes.`,
    '## Reading',
    ruleTable(READER_RULES),
    ...[...RULES_BY_HEADING].flatMap(([heading, groups]) => [
      `## ${heading}`,
      ruleTable([...new Set(groups.flatMap(([, rules]) => rules))]),
    ]),
    '## Codes of single fields',
    table(
      ['Code', 'Rule', 'Field', 'It must'],
      [...byDemand.values()].flatMap(([first, ...rest]) =>
        first
          ? [
              [
                first.code,
                code(first.rule),
                [...new Set([first, ...rest].map(({ field }) => code(field)))].join(', '),
                first.must,
              ],
            ]
          : [],
      ),
    ),
    '## Not checked',
    `Of the codes after V87, only the parts that the tables above describe are checked. These are not checked at all:`,
    table(
      ['Codes', 'Why'],
      Object.entries(NOT_CHECKED).map(([reason, numbers]) => [
        numbers.map((number) => `V${number}`).join(', '),
        reason,
      ]),
    ),
  );
}
