// The compiler's rules about what nodes say of themselves and of each other.
import { sequence } from '../../../model/command';
import { listed, quoted } from '../../../base/text/wording';
import { entryAt, listAt, textAt } from '../../../model/entries';
import { edgesFrom, edgesInto, nodeNamed } from '../../../model/lookup';
import type { TopologyNode } from '../../../model/model';
import { blocksOfKind, placeIn, titleOf } from '../../../meaning/blocks';
import { leadsTo } from '../../../meaning/flow';
import { groupsOf } from '../../../meaning/groups';
import { addItem, fix, removeValue, setValue } from '../../../checks/repairs';
import type { Rule } from '../../../checks/rule';

export const unhandledAction: Rule = {
  id: 'unhandled-action',
  severity: 'error',
  codes: ['V9'],
  summary: "An action is in the flow, but not in the orchestrator's `handles`.",
  *check(topology) {
    const [orchestrator] = blocksOfKind(topology, 'orchestrator');
    if (!orchestrator) return;
    const handled = new Set(listAt(orchestrator.entries, 'handles'));
    for (const { key, name = '' } of blocksOfKind(topology, 'action')) {
      if (handled.has(name) || edgesFrom(topology, name).length + edgesInto(topology, name).length === 0) continue;
      yield {
        at: { key },
        code: 'V9',
        message: `The action ${quoted(name)} is in the flow, but the orchestrator does not handle it.`,
        fixes: [fix('Add it to what the orchestrator handles', addItem(placeIn(orchestrator, 'handles'), name))],
      };
    }
  },
};

export const emptyPrompt: Rule = {
  id: 'empty-prompt',
  severity: 'warning',
  codes: ['V10'],
  summary: "An agent's prompt block is blank.",
  *check(topology) {
    for (const agent of blocksOfKind(topology, 'agent')) {
      const prompt = entryAt(agent.entries, 'prompt');
      if (prompt?.value !== '' || prompt.quoted) continue;
      const at = placeIn(agent, 'prompt');
      const message = `${titleOf(agent)} has an empty prompt. Say what it is to do, or remove the block.`;
      yield {
        at: { ...at, part: 'key' },
        code: 'V10',
        message,
        fixes: [fix('Remove the empty prompt', removeValue(at))],
      };
    }
  },
};

export const readBeforeWrite: Rule = {
  id: 'read-before-write',
  severity: 'error',
  codes: ['V11'],
  summary: 'An agent reads a path that is written only by agents which do not come before it.',
  *check(topology) {
    const agents = topology.nodes.filter(({ kind }) => kind === 'agent');
    const writes = new Map<string, TopologyNode[]>();
    for (const agent of agents)
      for (const path of listAt(agent.entries, 'writes')) if (!writes.get(path)?.push(agent)) writes.set(path, [agent]);
    const comesFirst = (writer: TopologyNode, reader: TopologyNode): boolean =>
      leadsTo(topology, writer.name, reader.name) ||
      [writer, reader].some(({ entries }) => textAt(entries, 'invocation') === 'manual') ||
      groupsOf(topology, writer.name).some((group) => groupsOf(topology, reader.name).includes(group));
    for (const reader of agents) {
      let item = -1;
      for (const path of listAt(reader.entries, 'reads')) {
        item++;
        const writers = writes.get(path);
        if (!writers || writers.some((writer) => comesFirst(writer, reader))) continue;
        const names = listed(
          writers.slice(0, 3).map(({ name }) => quoted(name)),
          'or',
        );
        const message = `${quoted(reader.name)} reads ${quoted(path)}, but no path leads to it from ${names}, which writes that. Connect them.`;
        yield { at: { key: reader.key, path: ['reads'], item }, code: 'V11', message };
      }
    }
  },
};

export const toolsBothWays: Rule = {
  id: 'tools-both-ways',
  severity: 'error',
  codes: ['V14'],
  summary: 'An agent has both `tools` and `disallowed-tools`.',
  *check(topology) {
    for (const agent of blocksOfKind(topology, 'agent')) {
      const [allowed, denied] = [listAt(agent.entries, 'tools'), listAt(agent.entries, 'disallowed-tools')];
      if (allowed.length === 0 || denied.length === 0) continue;
      const at = placeIn(agent, 'disallowed-tools');
      // An empty list means every tool, so the fix must not leave one.
      const kept = allowed.filter((tool) => !denied.includes(tool));
      const keep = sequence(setValue(placeIn(agent, 'tools'), kept), removeValue(at));
      yield {
        at: { ...at, part: 'key' },
        code: 'V14',
        message: `${titleOf(agent)} lists both the tools that it may use and those that it may not. Keep one list.`,
        fixes: [kept.length > 0 ? fix('Keep only "tools"', keep) : undefined],
      };
    }
  },
};

export const bounceBack: Rule = {
  id: 'bounce-back',
  severity: 'warning',
  codes: ['V25'],
  summary: 'A gate sends work back, but does not come after an agent or a group.',
  *check(topology) {
    for (const gate of blocksOfKind(topology, 'gate')) {
      if (textAt(gate.entries, 'on-fail') !== 'bounce-back') continue;
      const [after, before] = ['after', 'before'].map((side) =>
        listAt(gate.entries, side).map((name) => nodeNamed(topology, name)),
      );
      const isSound = after?.length && after.every((node) => node?.kind === 'agent' || node?.kind === 'group');
      if (isSound || before?.some((node) => node?.kind === 'action' && listAt(node.entries, 'commands').length > 0))
        continue;
      const at = placeIn(gate, 'on-fail');
      const message = `${titleOf(gate)} can send work back only to an agent or a group, and its "after" names none.`;
      yield { at, code: 'V25', message, fixes: [fix('Halt on failure instead', setValue(at, 'halt'))] };
    }
  },
};

export const badQuorum: Rule = {
  id: 'bad-quorum',
  severity: 'error',
  codes: ['V60'],
  summary: 'In `join: N-of-M`, N is below 1, M is below 2, or N is above M.',
  *check({ nodes }) {
    for (const { key, kind, entries } of nodes) {
      const [, needed, total] = /^(\d+)-of-(\d+)$/.exec(textAt(entries, 'join') ?? '')?.map(Number) ?? [];
      if (needed === undefined || total === undefined || (kind !== 'agent' && kind !== 'action')) continue;
      const at = { key, path: ['join'] };
      const faults = [
        needed < 1 && 'A quorum must wait for at least 1 branch.',
        total < 2 && 'A quorum needs at least 2 branches to choose from.',
        needed > total && `A quorum cannot wait for ${needed} branches out of ${total}.`,
      ];
      const join = needed < 1 ? 'any' : 'all';
      for (const message of faults)
        if (message) yield { at, code: 'V60', message, fixes: [fix(`Change it to join: ${join}`, setValue(at, join))] };
    }
  },
};
