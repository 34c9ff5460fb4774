import { rmSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Disk } from '../support/served';
import { startFirefox } from './firefox';
import { User } from './user';
import { startWebKit } from './webkit';

const DESK = `topology desk : [pipeline] {
  agent drafter {
    model: opus
    outputs: { verdict: good | poor }
  }
  agent sender { model: haiku }
  agent filer { model: haiku }
  flow {
    drafter -> sender
  }
}
`;

const card = (name: string) => `.react-flow__node[data-key="agent:${name}"]`;
const SOURCE = '[role="tabpanel"] .monaco-editor';
const PREVIEW = '[aria-label="Preview"] .monaco-editor';

async function mainJob(user: User, disk: Disk, keepPicture: (name: string) => Promise<void>) {
  const { driver } = user;
  const places = () =>
    user.inPage(() =>
      [...document.querySelectorAll<HTMLElement>('.react-flow__node')].map(({ style }) => style.transform),
    );

  await test.step('open', async () => {
    disk.write('desk.at', DESK);
    await driver.goTo(await disk.serve('desk.at'));
    await user.inPage(() => {
      const faults: string[] = [];
      Object.assign(window, { faults });
      addEventListener('error', ({ message }) => faults.push(message));
      addEventListener('unhandledrejection', ({ reason }) => faults.push(String(reason)));
      addEventListener('securitypolicyviolation', ({ violatedDirective }) => faults.push(violatedDirective));
    });
    await user.sees(`${SOURCE} .view-line`, 'drafter -> sender');
    await user.sees('[aria-label="Problems"][aria-busy="false"]', 'filer');
    expect(await user.texts('.card-name')).toEqual(['drafter', 'sender', 'filer']);
  });

  await test.step('drag', async () => {
    const from = await user.find(card('filer'));
    const before = await places();
    await user.drag(from, { x: from.x + 30, y: from.y + 120 });
    await expect.poll(places).toEqual([before[0], before[1], expect.not.stringContaining(before[2]!)]);
  });

  await test.step('connect', async () => {
    await user.drag(await user.find(`${card('drafter')} .source`), await user.find(card('filer')));
    await user.sees(`${SOURCE} .view-line`, 'drafter -> filer');
  });

  await test.step('condition', async () => {
    await user.click('[aria-label="Edit as text"]');
    await user.click('[aria-label="Condition text"]');
    await user.type('drafter.verdict == poor\n');
    await user.sees('.line-label', 'poor');
  });

  await test.step('type', async () => {
    await user.click(SOURCE);
    await driver.press('Control', 'Home');
    await user.type('# for the post room\n');
    await user.sees(`${SOURCE} .view-line`, '# for the post room');
  });

  await test.step('copy and paste a card, while the last caret is in the text', async () => {
    await user.click(card('sender'));
    await user.sees(`${card('sender')}.selected`);
    await driver.press('Control', 'c');
    await driver.press('Control', 'v');
    await user.sees('.card-name', 'sender-2');
    await user.seesNo('[aria-busy="true"]');
    await keepPicture('canvas');
  });

  await test.step('export', async () => {
    await user.inPage((lines) => {
      const watcher = new MutationObserver(() => {
        const { length } = document.querySelectorAll(lines);
        if (length === 0) return;
        Object.assign(window, { linesDrawnFirst: length });
        watcher.disconnect();
      });
      watcher.observe(document.body, { childList: true, subtree: true });
    }, `${PREVIEW} .view-line`);
    await user.click('.header button', 'Export');
    await user.sees(`${PREVIEW} .view-line`, 'agent sender');
    expect(await user.inPage(() => Reflect.get(window, 'linesDrawnFirst'))).toBeGreaterThan(10);
    await user.click('.export-targets label', 'JSON config');
    await user.sees(`${PREVIEW} .view-line`, '"entrypoint": "drafter"');
    await keepPicture('export');
    await driver.press('Escape');
    await user.seesNo('[role="dialog"]');
  });

  await test.step('save', async () => {
    await driver.press('Control', 's');
    await expect
      .poll(() => disk.read('desk.at'))
      .toBe(
        `# for the post room\n${DESK}`
          .replace('  flow {', '\n  agent sender-2 {\n    model: haiku\n  }\n  flow {')
          .replace('-> sender\n', '-> sender\n    drafter -> filer [when drafter.verdict == poor]\n'),
      );
  });

  await test.step('share', async () => {
    const shared = await places();
    const link = () =>
      user.inPage(() => document.querySelector<HTMLInputElement>('[role="dialog"] [aria-label="Link"]')?.value ?? '');
    await user.click('.header button', 'Share');
    await expect.poll(link).toContain('#');
    const address = await link();
    await user.click('[role="dialog"] button', 'Copy link');
    await user.sees('.notice', 'Copied');
    expect(await user.inPage(() => Reflect.get(window, 'faults'))).toEqual([]);

    await driver.goTo('about:blank');
    await driver.goTo(address);
    await user.sees('body', 'Read-only');
    await user.sees('.line-label', 'poor');
    await expect.poll(places).toEqual(shared);
  });
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`the main job in ${name}`, async () => {
    const [disk, home] = [new Disk(), new Disk()];
    const driver = await start(home.folder);
    const keepPicture = async (step: string) =>
      writeFileSync(test.info().outputPath(`${step}.png`), await driver.screenshot());
    try {
      await mainJob(new User(driver), disk, keepPicture);
    } finally {
      await keepPicture('last').finally(() => Promise.all([driver.close(), disk.stop()]));
      for (const { folder } of [disk, home]) rmSync(folder, { recursive: true, maxRetries: 5 });
    }
  });
}
