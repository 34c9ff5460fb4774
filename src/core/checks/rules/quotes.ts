import { renameEnumValue } from '../../commands/schema-renames';
import { updateEdge } from '../../commands/edges';
import { walk } from '../../meaning/blocks';
import { OTHER_QUOTES, parseCondition } from '../../model/condition';
import { asList } from '../../model/entries';
import { asArray } from '../../model/json';
import type { Topology } from '../../model/model';
import type { Reading } from '../../model/reading';
import { allTargets, placeOf, schemaIn } from '../../model/schema/targets';
import { eachSchema } from '../../model/schema/walk';
import { replace, slice } from '../../base/text/edit';
import { edit, fix, setValue } from '../repairs';
import type { Problem, Rule } from '../rule';

const IN_OTHER_QUOTES = new RegExp(
  `^(?!".*"$)[${OTHER_QUOTES}"]([^${OTHER_QUOTES}"]*(?:(?<=\\p{L})['’]\\p{L}[^${OTHER_QUOTES}"]*)*)[${OTHER_QUOTES}"]$`,
  'u',
);

/** What stands between quotes that are not the language's own. */
const insideOtherQuotes = (text: string): string | undefined => IN_OTHER_QUOTES.exec(text)?.[1];

const messageFor = (text: string): string =>
  `The quotes of ${text} are part of the value: only "straight double quotes" are taken off.`;

/** A condition's compared value in such quotes, and the condition with straight ones. */
function requoted(condition: string): { value: string; mended: string } | undefined {
  const [, test = '', value = ''] = /^([^=!<>]*[=!<>]=?\s*)(.*)$/s.exec(condition.trim()) ?? [];
  const inside = insideOtherQuotes(value);
  const mended = `${test}"${inside}"`;
  return inside !== undefined && parseCondition(mended) ? { value, mended } : undefined;
}

function* inConditions({ edges }: Topology): Iterable<Problem> {
  for (const { key, when } of edges) {
    const found = when === undefined ? undefined : requoted(when);
    if (when === undefined || !found) continue;
    yield {
      at: { key, path: ['when'] },
      message: messageFor(found.value),
      fixes: [fix(`Change it to ${found.mended}`, updateEdge(key, { when: found.mended }))],
    };
  }
}

function* inFields(topology: Topology, reading: Reading): Iterable<Problem> {
  for (const visit of walk(topology).visits) {
    const { key, value, quoted } = visit.entry;
    if (quoted || visit.row === undefined) continue;
    for (const [item, text] of asList(value).entries()) {
      const inCondition = key === 'skip' ? requoted(text) : undefined;
      const mended = inCondition?.mended ?? insideOtherQuotes(text);
      if (mended === undefined) continue;
      const at = typeof value === 'string' ? visit.at : { ...visit.at, item };
      const span = reading.locate(at);
      const written = slice(reading.source.text, span);
      const isPromptBlock = key === 'prompt' && !reading.source.text.slice(0, span.from).trimEnd().endsWith(':');
      if (written.startsWith('"') || isPromptBlock) continue;
      const remedy =
        !inCondition && (visit.row.type === 'string' || key === 'prompt')
          ? edit(`Change it to "${mended}"`, replace(span, `"${mended}"`))
          : fix(`Change it to ${mended}`, setValue(at, mended));
      yield { at, message: messageFor(inCondition?.value ?? text), fixes: [remedy] };
    }
  }
}

function inEnums(topology: Topology, reading: Reading): Problem[] {
  const problems: Problem[] = [];
  for (const target of allTargets(topology)) {
    eachSchema(schemaIn(topology, target), (schema, path) => {
      for (const value of asArray(schema.enum).filter((item) => typeof item === 'string')) {
        const inside = insideOtherQuotes(value);
        const at = placeOf(target, path);
        if (inside === undefined || slice(reading.source.text, reading.locate(at)).includes(`"${value}"`)) continue;
        const command = renameEnumValue({ ...target, path }, value, inside);
        problems.push({ at, message: messageFor(value), fixes: [fix(`Make the value "${inside}"`, command)] });
      }
    });
  }
  return problems;
}

export const otherQuotes: Rule = {
  id: 'other-quotes',
  severity: 'warning',
  summary:
    'A value stands in single, curly or other quotes that the language does not know, which then count as part of it.',
  *check(topology, reading) {
    yield* inConditions(topology);
    // Where values are JSON, the parser has dealt with their quotes.
    if (reading.locateInSchema) return;
    yield* inFields(topology, reading);
    yield* inEnums(topology, reading);
  },
};
