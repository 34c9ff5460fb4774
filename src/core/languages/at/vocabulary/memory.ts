import {
  block,
  boolean,
  integer,
  list,
  namedBlock,
  newer,
  number,
  oneOf,
  string,
  word,
} from '../../../model/vocabulary/build';
import type { BlockRow } from '../../../model/rows';
import * as shared from './shared';

const BACKENDS = 'lancedb chroma duckdb falkordb kuzu mongodb neo4j pgvector pinecone qdrant sqlite sqlite-vec files';
const OPEN = { open: true };
const path = string('path', 'Where it is kept.', { common: true });

const store = namedBlock('store', 'A place where agents keep what they learn.', [
  oneOf('type', 'semantic episodic procedural entity graph user session temporal brain', 'What it holds.', {
    default: 'semantic',
    common: true,
  }),
  oneOf('backend', BACKENDS, 'The database behind it.', { default: 'lancedb', code: 'V81', common: true }),
  oneOf('scope', 'agent user session run org global', 'Who shares it.', { common: true }),
  oneOf('isolation', 'strict soft none', 'How firmly scopes are kept apart.'),
  oneOf('extraction', 'llm regex hybrid', 'How facts are picked out of text.'),
  { ...shared.description, common: false },
  { ...path, common: false },
  string('connection', 'The address of a remote backend, or secret "URI".'),
  block('embedding', 'How text becomes vectors.', [
    string('provider', 'Who computes them.', { suggestions: ['ollama', 'local', 'voyage', 'openai', 'gemini'] }),
    string('model', 'The embedding model.'),
    string('endpoint', 'The address of the provider.'),
    integer('dimensions', 'The length of a vector.'),
  ]),
  block('index', 'How vectors are indexed.', [
    string('collection', 'The name of the collection.'),
    oneOf('metric', 'cosine euclidean dot-product', 'How distance is measured.'),
  ]),
  block('ingestion', 'What is loaded into it.', [
    list('sources', 'The paths to load.'),
    oneOf('chunking', 'recursive sentence paragraph fixed', 'How documents are split.'),
    integer('chunk-size', 'The size of a piece.'),
    integer('overlap', 'How much neighbouring pieces share.'),
  ]),
  block('search', 'How it is searched.', [
    oneOf('strategy', 'vector keyword hybrid graph', 'The kind of search.'),
    boolean('rerank', 'Whether results are ranked a second time.'),
    integer('top-k', 'The most results.'),
  ]),
  block('lifecycle', 'How entries age.', [
    word('retention', 'How long an entry is kept.'),
    word('decay-half-life', 'The time in which an entry loses half its weight.'),
    number('consolidation', 'How alike two entries must be to merge.'),
    oneOf('contradiction', 'overwrite preserve bi-temporal', 'What happens when a new fact contradicts an old one.'),
    boolean('audit-log', 'Whether changes are logged.'),
  ]),
  block('backend-config', 'Settings that are handed to the backend.', [word('*', 'A setting.')], OPEN),
  ...newer(
    word('format', 'The file format of a brain.', { suggestions: ['obsidian'] }),
    word('owner', 'The agent that owns it.', { refers: 'agent', refersCode: 'V121' }),
    { ...shared.machine, type: 'word' },
    block('sources', 'How the notes of each source look in a graph of the brain.', [
      block('*', 'One source.', [string('color', 'Its colour.'), string('icon', 'The path of its icon.')]),
    ]),
  ),
]);

const retrieval = namedBlock('retrieval', 'A way to search one or more stores.', [
  list('sources', 'The stores to search.', { refers: 'store', refersCode: 'V84', common: true }),
  list('paths', 'The kinds of search to combine.'),
  integer('budget', 'The most tokens to bring back.'),
  boolean('rerank', 'Whether results are ranked a second time.'),
  boolean('diversity', 'Whether near repeats are dropped.'),
  number('cache-hit-threshold', 'How alike a query must be to count as a repeat.'),
  oneOf('cache-hit-action', 'short-circuit augment pass-through', 'What happens on a repeated query.'),
  block('scoring', 'How results are ranked.', [
    number('recency-weight', 'The weight of being recent.'),
    number('semantic-weight', 'The weight of being alike.'),
    number('importance-weight', 'The weight of being important.'),
  ]),
]);

export const memory: BlockRow = block('memory', 'What agents share and remember.', [
  store,
  retrieval,
  block(
    'workspace',
    'The folder in which agents hand files to each other.',
    [path, string('protocol', 'The file that says how to use it.'), list('structure', 'Its folders.')],
    OPEN,
  ),
  block(
    'domains',
    'Knowledge, filed by subject.',
    [path, string('routing', 'The file that says which subject to load.'), string('index', 'The list of subjects.')],
    OPEN,
  ),
  block('references', 'Examples to follow.', [path, list('blueprints', 'The example files.')], OPEN),
  block(
    'external-docs',
    'Documentation of other projects.',
    [path, list('files', 'The documents.'), word('load-when', 'When they are loaded.')],
    OPEN,
  ),
  block(
    'metrics',
    'A log of measurements.',
    [path, word('mode', 'How it is written.', { suggestions: ['append-only'] })],
    OPEN,
  ),
]);
