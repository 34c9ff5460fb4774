import { expect, test } from 'vitest';
import { read } from '../document/read';
import { summaryOf } from './summary';

const text = `topology shop : [pipeline] {
  meta { description: "Restocks the shelves" }
  agent counter { tools: [Read] }
  agent buyer {
    tools: [Write, "Bash(curl:*)"]
  }
  agent clerk {
    tools: [Read, Bash]
    disallowed-tools: [Bash]
  }
  agent porter { model: haiku }
  human owner { on-timeout: skip }
  action pay { commands: ["./pay.sh"] }
  interface { entry: counter }
  triggers { command restock { pattern: "/restock" } }
  schedule { job nightly { cron: "0 2 * * *" } }
  interfaces { till { type: webhook } }
  flow { counter -> buyer -> owner -> pay }
}`;

test('says what starts a design, where people approve, and what can write or run commands', () => {
  const summary = summaryOf(read({ format: 'at', text, files: new Map() }).topology);
  expect(summary).toMatchObject({
    purpose: 'Restocks the shelves',
    startsAt: ['counter'],
    waysIn: [
      { kind: 'trigger', name: 'restock', note: '/restock' },
      { kind: 'schedule', name: 'nightly', note: 'Daily at 02:00' },
      { kind: 'interface', name: 'till', note: 'webhook' },
    ],
    approvals: [{ name: 'owner', note: 'before pay; on timeout: skip' }],
    powerful: [
      { name: 'buyer', note: 'writes files, runs commands' },
      { name: 'pay', note: 'runs commands' },
    ],
    unlisted: ['porter'],
  });
});
