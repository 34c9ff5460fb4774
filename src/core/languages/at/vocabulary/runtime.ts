// The sections that say what a run may use and how it is watched.
import {
  block,
  boolean,
  duration,
  integer,
  list,
  newer,
  number,
  oneOf,
  string,
  word,
} from '../../../model/vocabulary/build';
import type { Row } from '../../../model/rows';
import * as shared from './shared';

const OPEN = { open: true };

const auth = block('auth', 'How to sign in.', [
  oneOf('type', 'api-key oidc oauth2 aws-iam gcp-sa azure-msi', 'The method.', {
    default: 'api-key',
    code: 'V79',
    common: true,
  }),
  string('issuer', 'Who issues tokens; needed for oidc and oauth2.'),
  string('audience', 'Whom tokens are for.'),
  string('token-url', 'Where to get a token.'),
  string('client-id', 'The id of this client.'),
  list('scopes', 'The scopes to ask for.'),
]);

const providers = block('providers', 'Where models come from.', [
  block(
    '*',
    'One provider.',
    [
      string('api-key', 'The environment variable that holds the key.', {
        form: { pattern: /^\$\{[A-Z][A-Z0-9_]*\}$/, name: 'an environment variable such as ${API_KEY}' },
        code: 'V16',
        common: true,
      }),
      list('models', 'The models that it serves.', { suggestions: shared.MODELS, common: true }),
      string('base-url', 'Its address.'),
      boolean('default', 'Whether it is preferred when several serve a model.'),
      auth,
    ],
    { declares: 'provider', open: true },
  ),
]);

const mcpServers = block('mcp-servers', 'The MCP servers that agents may call.', [
  block(
    '*',
    'One server.',
    [
      oneOf('type', 'stdio http sse', 'How it is reached.', { common: true }),
      string('command', 'The program that starts a stdio server.', { common: true }),
      list('args', 'The arguments of the program.'),
      string('url', 'The address of an http or sse server.'),
      block('env', 'The environment of the program.', [string('*', 'A variable.')], OPEN),
      ...newer(
        word('from', 'The plugin that brings it.', {
          form: { pattern: /^plugin\s+\S/, name: 'plugin "NAME"' },
          code: 'V133',
        }),
        oneOf('trust', 'trusted untrusted', 'Whether what it returns may be trusted.', { code: 'V138' }),
      ),
    ],
    { declares: 'server', open: true },
  ),
]);

const metering = block('metering', 'What is counted during a run.', [
  list('track', 'What to count.', {
    suggestions: ['tokens-in', 'tokens-out', 'cost', 'wall-time', 'agent-count'],
    common: true,
  }),
  list('per', 'How counts are grouped.', { suggestions: ['phase', 'agent', 'run'] }),
  string('output', 'Where counts are written.', { common: true }),
  oneOf('format', 'json jsonl csv', 'The format of the output.', { code: 'V28', common: true }),
  oneOf('pricing', 'anthropic-current custom none', 'The prices that give the cost.', {
    code: 'V29',
    severity: 'warning',
    common: true,
  }),
  ...newer(shared.maxCost, { ...shared.maxCost, key: 'cap', help: 'Another name for max-cost.' }),
]);

const observability = block('observability', 'Traces and logs.', [
  boolean('enabled', 'Whether anything is sent.', { default: 'true' }),
  oneOf('level', 'debug info warn error', 'The least serious message sent.', { default: 'info', code: 'V48' }),
  oneOf('exporter', 'otlp langsmith datadog stdout none', 'Where traces go.', {
    default: 'otlp',
    code: 'V49',
    common: true,
  }),
  string('endpoint', 'The address of the collector.', { common: true }),
  string('service', 'The name of this service in traces.'),
  number('sample-rate', 'The share of runs that is traced.', { default: '1', range: { min: 0, max: 1 }, code: 'V50' }),
  block('capture', 'The content that traces include.', [
    boolean('prompts', 'Whether prompts are included.', { default: 'false' }),
    boolean('completions', 'Whether answers are included.', { default: 'false' }),
    boolean('tool-args', 'Whether the arguments of tools are included.', { default: 'false' }),
    boolean('tool-results', 'Whether the results of tools are included.', { default: 'false' }),
    boolean('toolArgs', 'Another spelling of tool-args.'),
    boolean('toolResults', 'Another spelling of tool-results.'),
  ]),
  block('spans', 'What gets a span of its own.', [
    boolean('agents', 'Whether agents do.', { default: 'true' }),
    boolean('tools', 'Whether tool calls do.', { default: 'true' }),
    boolean('gates', 'Whether gates do.', { default: 'true' }),
    boolean('memory', 'Whether reads and writes of memory do.', { default: 'false' }),
  ]),
  ...newer(
    block('attributes', 'Labels on every trace.', [string('*', 'A label.')], OPEN),
    oneOf('protocol', 'grpc http/json http/protobuf', 'How traces are sent.', { code: 'V168' }),
  ),
]);

const checkpoint = block('checkpoint', 'Saves the state of a run, so that it can be resumed.', [
  oneOf('backend', 'memory sqlite postgres redis s3 custom', 'Where state is saved.', {
    default: 'memory',
    code: 'V67',
    common: true,
  }),
  oneOf('strategy', 'every-node on-error explicit none', 'When state is saved.', {
    default: 'every-node',
    code: 'V68',
    common: true,
  }),
  string('connection', 'The address of the backend, or secret "URI".'),
  duration('ttl', 'How long saved state is kept.', { code: 'V68' }),
  block('replay', 'Going back to an earlier state.', [
    boolean('enabled', 'Whether it is possible.'),
    integer('max-history', 'The most states kept.', { range: shared.POSITIVE, code: 'V69' }),
    boolean('branch', 'Whether a replay may take another course.'),
  ]),
]);

export const RUNTIME_SECTIONS: readonly Row[] = [
  block('defaults', 'Settings for every agent that has none of its own.', [
    ...shared.SAMPLING,
    duration('timeout', 'How long an agent may take.'),
  ]),
  providers,
  block(
    'env',
    'Environment variables.',
    [string('*', 'A value, or one marked as secret "URI", sensitive "TEXT" or encrypted "ENC[...]".')],
    OPEN,
  ),
  block('environments', 'Values that differ between deployments.', [
    block('*', 'One deployment.', [string('*', 'A value.')], OPEN),
  ]),
  block('settings', 'Permissions for the whole topology.', [
    list('allow', 'Tools that run without asking.', { ...shared.TOOL_LIST, common: true }),
    list('deny', 'Tools that never run.', { ...shared.TOOL_LIST, common: true }),
    list('ask', 'Tools that run only after asking.', shared.TOOL_LIST),
    shared.fallbackChain,
    shared.sandbox,
  ]),
  mcpServers,
  metering,
  observability,
  checkpoint,
];
