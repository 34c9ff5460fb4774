import { sequence } from '../../../model/command';
import { listed, quoted } from '../../../base/text/wording';
import { listAt, textAt } from '../../../model/entries';
import { blocksOfKind, placeIn, titleOf, visitsIn } from '../../../meaning/blocks';
import { addItem, fix, removeValue, setValue } from '../../../checks/repairs';
import type { Problem, Rule } from '../../../checks/rule';
import { closest, didYouMean } from '../../../checks/guess';

export const twoDefaultProviders: Rule = {
  id: 'two-default-providers',
  severity: 'error',
  codes: ['V17'],
  summary: 'More than one provider is the default.',
  *check(topology) {
    const [first, ...others] = blocksOfKind(topology, 'provider').filter(
      ({ entries }) => textAt(entries, 'default') === 'true',
    );
    const places = others.map((provider) => placeIn(provider, 'default'));
    if (!places[0]) return;
    yield {
      at: places[0],
      code: 'V17',
      message: `Only one provider can be the default, and "${first?.name}" already is.`,
      fixes: [fix(`Keep "${first?.name}" as the default`, sequence(...places.map(removeValue)))],
    };
  },
};

export const unservedModel: Rule = {
  id: 'unserved-model',
  severity: 'warning',
  codes: ['V18', 'V22'],
  summary: 'There are providers, and none lists a model that a node or a `fallback-chain` names.',
  *check(topology) {
    const providers = blocksOfKind(topology, 'provider');
    const home = providers.find(({ entries }) => textAt(entries, 'default') === 'true') ?? providers[0];
    if (!home) return;
    const served = new Set(providers.flatMap(({ entries }) => listAt(entries, 'models')));
    const problem = (at: Problem['at'], code: string, model: string): Problem => {
      const near = closest(model, served);
      return {
        at,
        code,
        message: `No provider lists the model ${quoted(model)}.${didYouMean(near)}`,
        fixes: [
          near === undefined ? undefined : fix(`Change it to ${near}`, setValue(at, near)),
          fix(`Add it to the models of "${home.name}"`, addItem(placeIn(home, 'models'), model)),
        ],
      };
    };
    for (const node of [...blocksOfKind(topology, 'agent'), ...blocksOfKind(topology, 'orchestrator')]) {
      const model = textAt(node.entries, 'model');
      if (model !== undefined && !served.has(model)) yield problem(placeIn(node, 'model'), 'V18', model);
      if (model !== undefined || node.kind === 'agent') continue;
      yield {
        at: placeIn(node),
        code: 'V18',
        message: `The orchestrator has no model. The providers list ${listed([...served]) || 'none'}.`,
      };
    }
    for (const holder of [...blocksOfKind(topology, 'agent'), ...blocksOfKind(topology, 'settings')]) {
      for (const [item, model] of listAt(holder.entries, 'fallback-chain').entries()) {
        if (!served.has(model)) yield problem({ ...placeIn(holder, 'fallback-chain'), item }, 'V22', model);
      }
    }
  },
};

const VARIABLE = /^\$\{[A-Z][A-Z0-9_]*\}$/;
const SECRET_KEYS = new Set(['webhook', 'auth', 'token', 'secret']);
const SCHEMES = ['vault', 'op', 'awssm', 'ssm', 'gcpsm', 'azurekv'];
const ENVELOPE = /^ENC\[(AES256_GCM|AES256_CBC|RSA_OAEP),data:[A-Za-z0-9+/=]+\.*(,\w+:[^,\]]*)*\]$/;

export const exposedSecret: Rule = {
  id: 'exposed-secret',
  severity: 'error',
  codes: ['V21', 'V51', 'V52', 'V78'],
  summary:
    'A secret is written out in an interface, or a `secret`, `sensitive` or `encrypted` value in `env` has the wrong form.',
  *check(topology) {
    for (const { holder, entry, at } of [...visitsIn(topology, 'interface'), ...visitsIn(topology, 'env')]) {
      const { key, value, quoted: isString } = entry;
      if (typeof value !== 'string') continue;
      const isText = isString || !/^(\d+|true|false)$/.test(value);
      if (holder.kind === 'interface' && SECRET_KEYS.has(key) && isText && !VARIABLE.test(value)) {
        const variable = `\${${`${holder.name}_${key}`.toUpperCase().replaceAll(/\W/g, '_')}}`;
        const message = `${titleOf(holder)} has its ${key} written out, where anyone who reads this file can see it. Name an environment variable, such as ${variable}.`;
        yield { at, code: 'V21', node: holder.node, message };
      }
      const isEnv = holder.kind === 'env' && holder.path.length === 1 && !isString;
      const [, mark, text = ''] = (isEnv && /^(secret|sensitive|encrypted)\s+"?(.*?)"?$/.exec(value)) || [];
      if (mark === 'sensitive' && !/\$\{[^}]+\}/.test(text)) {
        yield {
          at,
          code: 'V51',
          severity: 'warning',
          message: `${key} is sensitive, yet written out. Name an environment variable, such as "\${${key}}".`,
        };
      } else if (mark === 'secret' && !SCHEMES.some((scheme) => text.startsWith(`${scheme}://`))) {
        yield {
          at,
          code: 'V52',
          message: `The address of a secret begins with ${listed(
            SCHEMES.map((scheme) => `${scheme}://`),
            'or',
          )}.`,
        };
      } else if (mark === 'encrypted' && !ENVELOPE.test(text)) {
        const message =
          'An encrypted value reads ENC[METHOD,data:BASE64], where the method is AES256_GCM, AES256_CBC or RSA_OAEP.';
        yield { at, code: 'V78', severity: 'warning', message };
      }
    }
  },
};
