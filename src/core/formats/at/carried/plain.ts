import type { AtReading } from '../read';
import { writeAt } from '../write/document';
import { takeRecords } from './records';

/** The text without its carried data, and otherwise as it is. */
export function atWithoutCarried({ binding }: AtReading): string {
  return writeAt(binding, { ...binding.topology, sections: takeRecords(binding.topology.sections).sections });
}
