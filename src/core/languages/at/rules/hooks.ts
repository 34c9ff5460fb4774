import { listed, quoted } from '../../../base/text/wording';
import { groupCount } from '../../../checks/analysis/value-fault';
import { blockRule, type Fields } from './block-rule';

const MOD_EVENTS = [
  'tool.call',
  'prompt.submit',
  'prompt.context',
  'session.start',
  'session.end',
  'model.complete',
  'message.received',
];
const NEEDED_BY_TYPE: ReadonlyMap<string, readonly string[]> = new Map([
  ['http', ['url']],
  ['mcp_tool', ['server', 'tool']],
  ['mod', []],
]);

const typeOf = ({ text }: Fields): string => text('type') ?? 'command';

function eventFault(fields: Fields): string | false {
  const event = fields.text('on');
  if (event === undefined) return 'has no "on", so it never runs. Name an event.';
  if (typeOf(fields) === 'mod')
    return !MOD_EVENTS.includes(event) && `is a mod, whose event is ${listed(MOD_EVENTS, 'or')}.`;
  return !/^[A-Z][A-Za-z]*$/.test(event) && `runs on ${quoted(event)}, but events are written like PreToolUse.`;
}

function lackFault(fields: Fields): string | false {
  const lacking = (NEEDED_BY_TYPE.get(typeOf(fields)) ?? ['run']).filter((key) => !fields.has(key));
  return lacking.length > 0 && `is of type ${typeOf(fields)}, which needs ${listed(lacking.map(quoted))}.`;
}

export const hookRule = blockRule(
  { id: 'bad-hook', severity: 'error', summary: "A hook's event or fields do not suit its type." },
  [
    {
      code: 'V94',
      of: 'hook',
      at: 'flag',
      fault: (fields) => fields.has('flag') && typeOf(fields) !== 'mod' && 'has a "flag", which only a mod takes.',
      mend: [null],
    },
    {
      code: 'V94',
      of: 'hook',
      at: 'type',
      fault: (fields) =>
        typeOf(fields) === 'mod' &&
        fields.holder.owner === 'agent' &&
        'is a mod, which belongs in the hooks of the topology.',
    },
    { code: 'V95', of: 'hook', at: 'on', fault: eventFault },
    { code: 'V100', of: 'hook', at: 'type', fault: lackFault },
    {
      code: 'V107',
      of: 'hook',
      at: 'if',
      fault: ({ has, text }) =>
        has('if') &&
        !/ToolUse|^Permission|^tool\./.test(text('on') ?? 'ToolUse') &&
        'has an "if", which is read only on tool events.',
      mend: [null],
    },
    {
      code: 'V107',
      of: 'hook',
      at: 'matcher',
      fault: ({ text }) =>
        groupCount(text('matcher')?.replace(/^\*$/, '') ?? '') === undefined &&
        'has a "matcher" that is no regular expression, so it never runs.',
    },
    {
      code: 'V100',
      of: 'hook',
      at: 'async',
      fault: (fields) =>
        fields.text('async') === 'true' && typeOf(fields) !== 'command' && 'is async, which only a command can be.',
      mend: [null],
    },
  ],
);
