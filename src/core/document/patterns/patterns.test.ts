import { describe, expect, test } from 'vitest';
import { insertFragment } from '../../commands/fragments';
import { joinToFlow, type Joint } from '../../commands/joints';
import { replay } from '../../dry-run/replay';
import type { Scenario } from '../../dry-run/scenario';
import { sequence } from '../../model/command';
import { edited, readText } from '../../testing/edit';
import { check } from '../check';
import { blankSource, isBlank } from '../read';
import { runnable } from '../runners';
import { fragmentOf, patternsFor } from '.';

const BLANK = { at: blankSource('at').text, barnum: blankSource('barnum').text };
const findingsIn = (text: string) => check(readText(text)).map(({ rule, message }) => `${rule}: ${message}`);

function withPattern(text: string, title: string, joint?: Joint) {
  const { topology } = readText(text);
  const fragment = fragmentOf(
    patternsFor(topology).find((pattern) => pattern.title === title)!,
    topology,
  );
  const keyOf = ({ key }: { key: string }) => `new:${key}`;
  return edited(text, sequence(insertFragment(fragment, keyOf), joinToFlow(fragment.nodes.map(keyOf), joint)));
}

function run(text: string, responses: Scenario['responses']) {
  const { attempts, warnings } = replay(runnable(readText(text)), { responses });
  expect(warnings).toEqual([]);
  return attempts.map(({ node, outcome }) => (outcome === 'accepted' ? node : `${node}:${outcome}`)).join(' ');
}

const step = (name: string, next: string[]) => ({
  name,
  action: { kind: 'Pool', instructions: { inline: 'Work.' } },
  next,
});
const HOSTS = {
  at: `topology t : [pipeline] {
  meta { version: "1.0.0" }
  agent a { model: opus }
  agent b { model: opus }
  flow {
    a -> b
  }
}`,
  barnum: JSON.stringify({ entrypoint: 'a', steps: [step('a', ['b']), step('b', [])] }, null, 2),
};
const JOINTS: Joint[] = [{ after: ['b'] }, { before: 'a' }, { on: { from: 'a', to: 'b' } }];

describe.each(['at', 'barnum'] as const)('in %s', (format) => {
  test('a blank document has no finding', () => expect(findingsIn(BLANK[format])).toEqual([]));

  test.each(patternsFor(readText(BLANK[format]).topology))('$title has no finding, wherever it goes', ({ title }) => {
    expect(findingsIn(withPattern(BLANK[format], title))).toEqual([]);
    for (const joint of JOINTS) expect(findingsIn(withPattern(HOSTS[format], title, joint))).toEqual([]);
    const twice = JOINTS.slice(0, 2).reduce((text, joint) => withPattern(text, title, joint), HOSTS[format]);
    expect(findingsIn(twice)).toEqual([]);
  });
});

test('a blank document takes its name from its file', () => {
  const names = ['Support desk.AT', 'dir/a:b {c}.at', '###.at', 'Büro.at'].map((name) => blankSource('at', name).text);
  expect(names.map((text) => readText(text).topology.name)).toEqual(['support-desk', 'a-b-c', 'untitled', 'büro']);
  expect(names.flatMap(findingsIn)).toEqual([]);
  expect(isBlank(blankSource('at', 'x.at'), 'x.at')).toBe(true);
  expect(isBlank(readText('topology untitled : [pipeline] {\n}\n').source, 'x.at')).toBe(true);
  expect(isBlank(readText(HOSTS.at).source, 't.at')).toBe(false);
});

test('its agents have a model that the providers offer', () => {
  const host = HOSTS.at.replace('  agent a', '  providers { anthropic { models: [opus] } }\n  agent a');
  expect(withPattern(host, 'Router', JOINTS[0])).not.toContain('sonnet');
});

describe('the dry run of a pattern in .at', () => {
  const play = (title: string, responses: Scenario['responses']) => run(withPattern(BLANK.at, title), responses);

  test('review loop', () => {
    const review = (verdict: string, rejections: number) => ({ verdict, rejections, feedback: '' });
    expect(play('Review loop', { reviewer: [review('revise', 1), review('approve', 1)] })).toBe(
      'writer reviewer writer reviewer publisher',
    );
    expect(play('Review loop', { reviewer: [1, 2, 3].map((count) => review('revise', count)) })).toBe(
      'writer reviewer writer reviewer writer reviewer arbiter publisher',
    );
  });

  test('parallel work with a judge', () => {
    expect(play('Parallel work with a judge', {})).toBe('briefer solver-a solver-b solver-c judge');
  });

  test('router', () => {
    expect(['question', 'problem', 'other'].map((topic) => play('Router', { classifier: [{ topic }] }))).toEqual([
      'classifier answerer',
      'classifier troubleshooter',
      'classifier generalist',
    ]);
  });

  test('approval', () => {
    expect(play('Approval', {})).toBe('proposer approver executor');
    expect(play('Approval', { approver: [{ $fail: true }] })).toBe('proposer approver:failed');
    expect(play('Approval', { approver: [{ $timeout: true }] })).toBe('proposer approver:timeout');
  });

  test('retry with a fallback', () => {
    const [fail, failed] = [{ $fail: true }, 'first-choice:failed '];
    expect(play('Retry with a fallback', { 'first-choice': [fail, fail] })).toBe(
      `${failed.repeat(2)}first-choice finisher`,
    );
    expect(play('Retry with a fallback', { 'first-choice': [fail, fail, fail] })).toBe(
      `${failed.repeat(3)}backup finisher`,
    );
  });
});

test('the dry run of each pattern in Barnum', () => {
  const play = (title: string, responses: Scenario['responses']) => run(withPattern(BLANK.barnum, title), responses);
  const to = (kind: string, value: Record<string, string>) => [{ kind, value }];
  const draft = { draft: 'text' };
  expect(
    play('Review loop', {
      Write: [to('Review', draft), to('Review', draft)],
      Review: [to('Write', draft), to('Publish', draft)],
    }),
  ).toBe('Write Review Write Review Publish');
  expect(play('Router', { Classify: [to('Troubleshoot', { request: 'r' })] })).toBe('Classify Troubleshoot');
  const Propose = [to('Approve', { proposal: 'p' })];
  expect(play('Approval', { Propose, Approve: [to('Execute', { proposal: 'p', approvedBy: 'me' })] })).toBe(
    'Propose Approve Execute',
  );
  expect(play('Approval', { Propose, Approve: [[]] })).toBe('Propose Approve');
});
