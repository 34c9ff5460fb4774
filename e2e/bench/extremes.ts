// Documents that are large in one place only.

const many = (count: number, item: (index: number) => string) => Array.from({ length: count }, (_, at) => item(at));

const twoAgents = (first: string, rest = '') =>
  `topology large : [pipeline] {\n  agent first {\n    model: haiku\n${first}\n  }\n  agent second { model: haiku }\n${rest}  flow {\n    first -> second\n  }\n}\n`;

const LINE = '      Read the next part of the report, and note what it says about the costs.\n';

export const withLongPrompt = (length: number) =>
  twoAgents(`    prompt {\n${LINE.repeat(Math.ceil(length / LINE.length))}    }`);

export const withLongEnum = (count: number) =>
  twoAgents(`    outputs {\n      choice: ${many(count, (index) => `value-${index}`).join(' | ')}\n    }`);

export function withGatesOnOneEdge(count: number) {
  const gate = (index: number) => `    gate check-${index} {\n after: first\n before: second\n run: "true"\n }\n`;
  return twoAgents('', `  gates {\n${many(count, gate).join('')}  }\n`);
}

/** A config whose one step takes one of `count` values, numbered from `first`. */
export function barnumWithEnum(count: number, first: number) {
  const choice = { type: 'string', enum: many(count, (index) => `value-${first + index}`) };
  const step = {
    name: 'Take',
    value_schema: { type: 'object', required: ['choice'], properties: { choice } },
    action: { kind: 'Pool', instructions: { inline: 'Answer with [].' } },
    next: [],
  };
  return JSON.stringify({ entrypoint: 'Take', steps: [step] }, null, 2);
}
