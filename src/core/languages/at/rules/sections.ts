// How the fields of a section must go together, in every version of the language.
import { blockRule, type Fields } from './block-rule';

const isOneOf = (value: string | undefined, values: string): boolean => values.split(' ').includes(value ?? '');

export const scheduleRule = blockRule(
  { id: 'bad-job', severity: 'error', summary: 'A job has two timings, or must outlast the session that carries it.' },
  [
    {
      code: 'V20',
      of: 'job',
      at: 'every',
      fault: ({ has }) => has('cron') && has('every') && 'has both "cron" and "every". Keep one.',
      mend: [null],
    },
    {
      code: 'V125',
      of: 'job',
      at: 'carrier',
      fault: ({ text, has }) =>
        text('carrier') === 'session' && has('survives') && 'is carried by a session, and so survives nothing.',
      mend: ['cron'],
    },
  ],
);

const isMetered = ({ list, has }: Fields): boolean => list('track').length > 0 || has('output');

export const meteringRule = blockRule(
  {
    id: 'incomplete-metering',
    severity: 'error',
    summary: '`metering` counts something, but has no `format` or (a warning) no `pricing`.',
  },
  [
    {
      code: 'V28',
      of: 'metering',
      at: 'format',
      fault: (fields) => isMetered(fields) && !fields.has('format') && 'needs a "format": json, jsonl or csv.',
      mend: ['jsonl', 'json', 'csv'],
    },
    {
      code: 'V29',
      severity: 'warning',
      of: 'metering',
      at: 'pricing',
      fault: (fields) =>
        isMetered(fields) && !fields.has('pricing') && 'has no "pricing", so costs cannot be worked out.',
      mend: ['anthropic-current', 'none'],
    },
  ],
);

export const replayRule = blockRule(
  {
    id: 'bad-replay',
    severity: 'error',
    summary:
      'Replay is set up without a checkpoint at every node, or (a warning) with checkpoints kept only in memory.',
  },
  [
    {
      code: 'V69',
      of: 'checkpoint',
      at: 'strategy',
      fault: ({ has, text }) =>
        has('replay') &&
        (text('strategy') ?? 'every-node') !== 'every-node' &&
        'allows replay, which needs strategy: every-node.',
      mend: ['every-node'],
    },
    {
      code: 'V69',
      severity: 'warning',
      of: 'checkpoint',
      at: 'backend',
      fault: ({ text }) =>
        text('replay', 'enabled') === 'true' &&
        (text('backend') ?? 'memory') === 'memory' &&
        'keeps its history in memory, so nothing can be replayed after a restart.',
      mend: ['sqlite'],
    },
  ],
);

export const issuerRule = blockRule(
  { id: 'missing-issuer', severity: 'error', summary: 'A provider signs in with oidc or oauth2, but has no `issuer`.' },
  [
    {
      code: 'V80',
      of: 'auth',
      at: 'type',
      fault: ({ text, has }) =>
        isOneOf(text('type'), 'oidc oauth2') && !has('issuer') && `uses ${text('type')}, which needs an "issuer".`,
    },
  ],
);

function needsEmbedding({ text, has }: Fields): boolean {
  const type = text('type') ?? 'semantic';
  const isPlainLog = type === 'episodic' && text('backend') === 'sqlite' && !has('search');
  const hasNoVectors =
    isOneOf(text('search', 'strategy'), 'keyword graph') || isOneOf(text('backend'), 'kuzu falkordb neo4j');
  return isOneOf(type, 'semantic episodic procedural') && !isPlainLog && !hasNoVectors;
}

export const storeRule = blockRule(
  {
    id: 'incomplete-store',
    severity: 'warning',
    summary: 'A store lacks an `embedding`, a `scope`, or (an error) the `connection` of its remote backend.',
  },
  [
    {
      code: 'V82',
      of: 'store',
      at: 'embedding',
      fault: (fields) =>
        needsEmbedding(fields) &&
        !fields.has('embedding') &&
        'is searched by meaning, which needs an "embedding" block.',
    },
    {
      code: 'V83',
      of: 'store',
      at: 'scope',
      fault: ({ has }) => !has('scope') && 'has no "scope", so it is not clear who shares it.',
      mend: ['agent', 'user', 'session', 'org', 'global'],
    },
    {
      code: 'V85',
      severity: 'error',
      of: 'store',
      at: 'backend',
      fault: ({ text, has }) =>
        isOneOf(text('backend'), 'pinecone qdrant pgvector neo4j') &&
        !has('connection') &&
        `is on ${text('backend')}, a remote backend, and needs a "connection".`,
    },
  ],
);
