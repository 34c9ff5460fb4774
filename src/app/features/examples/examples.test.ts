import { expect, test } from 'vitest';
import { check } from '@core/document/check';
import { readText } from '@core/testing/edit';
import { EXAMPLES } from '.';

test.each(EXAMPLES)('$title has no error and no warning', ({ text }) => {
  const reading = readText(text);
  expect(reading.topology.edges.length).toBeGreaterThan(1);
  expect(check(reading).filter(({ severity }) => severity !== 'info')).toEqual([]);
});
