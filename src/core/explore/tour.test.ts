import { expect, test } from 'vitest';
import { withFolds } from '../diagram/folds';
import { layeredDiagram } from '../diagram/layers';
import { read } from '../document/read';
import { runnable } from '../document/runners';
import { replay } from '../dry-run/replay';
import { NO_FILES } from '../model/reading';
import { cardKeyOf, flowTour, scenarioTour } from './tour';

function design(names, rest) {
  const agents = names.split(' ').map((name) => `agent ${name} { model: opus }`);
  return read({ format: 'at', text: `topology t : [] {\n${agents.join('\n')}\n${rest}\n}`, files: NO_FILES });
}

test('the flow is walked branch by branch, a join after its branches, and a node off the flow last', () => {
  const { topology } = design(
    'spare merge b2 c b a',
    'gates { gate lint { after: a } }\nflow {\na -> [b, c]\nb -> b2 -> merge\nc -> merge\nmerge -> a [max 2]\n}',
  );
  const names = flowTour(topology).map(({ node }) => node.name);
  expect(names).toEqual(['a', 'lint', 'b', 'b2', 'c', 'merge', 'spare']);
});

test('a node in a folded frame has its stop, at the card of the frame', () => {
  const { topology } = design('a', '# Frame: Team\nagent b { model: opus }\nflow { a -> b }');
  const whole = layeredDiagram(topology, []);
  const frame = whole.frames[0].key;
  const folded = withFolds(whole, new Map([[frame, true]]));
  expect(flowTour(topology).map((stop) => cardKeyOf(folded, stop))).toEqual(['agent:a', frame]);
});

test('a scenario stops at each visit, with the edges that it took', () => {
  const reading = design(
    'a c',
    'agent b { model: opus\n outputs { v: ok | no } }\nflow {\na -> b\nb -> a [when b.v == no, max 2]\nb -> c [when b.v == ok]\n}',
  );
  const { attempts } = replay(runnable(reading), { responses: { b: [{ v: 'no' }, { v: 'ok' }] } });
  const stops = scenarioTour(reading.topology, attempts);
  expect(stops.map(({ node, exits }) => `${node.name}>${exits.map(({ to }) => to).join()}`)).toEqual([
    'a>b',
    'b>a',
    'a>b',
    'b>c',
    'c>',
  ]);
});
