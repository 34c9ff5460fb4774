import { centre, Designer, expect, freshTest, test } from './support/designer';
import { FLOW, fromMenu, openRecent, saveStatus, typeComment, withComment } from './support/documents';

async function secondTab({ page }: Designer, name: string) {
  const tab = new Designer(await page.context().newPage());
  await tab.page.goto('./');
  await openRecent(tab.page, name);
  await tab.settled();
  return tab;
}

test('a reload in the middle of typing, in the text or in a field', async ({ designer, page }) => {
  await designer.openText(FLOW);
  await typeComment(designer, 'half a thou');
  await page.reload();
  await designer.settled();
  expect(await designer.text()).toBe(withComment('half a thou'));

  await designer.card('sender').click();
  await designer.field('Name').fill('mail');
  await page.reload();
  await expect(designer.card('mail')).toBeVisible();
});

test('a reload while the database is too busy to take the last keys', async ({ designer, page }) => {
  await designer.openText(FLOW);
  await page.evaluate(() => {
    indexedDB.open('topology-designer').onsuccess = ({ target }) => {
      const store = (target as IDBOpenDBRequest).result.transaction('contents', 'readwrite').objectStore('contents');
      const hold = () => (store.count().onsuccess = hold);
      hold();
    };
  });
  await typeComment(designer, 'late');
  await expect(saveStatus(page)).toHaveAttribute('aria-busy', 'true');
  await page.reload();
  await designer.settled();
  expect(await designer.text()).toBe(withComment('late'));
});

freshTest('a tab that is killed in the middle of typing', async ({ designer, page, context }) => {
  await designer.openText(FLOW);
  await typeComment(designer, 'half a thou');
  await expect(saveStatus(page)).toHaveAttribute('aria-busy', 'false');
  const crashed = page.waitForEvent('crash');
  (await context.newCDPSession(page)).send('Page.crash').catch(() => undefined);
  await crashed;
  expect(await (await secondTab(designer, 'test.at')).text()).toBe(withComment('half a thou'));
});

test('two tabs on one document: a conflict is shown and both texts are kept', async ({ designer, page }) => {
  await designer.openText(FLOW);
  const second = await secondTab(designer, 'test.at');
  await typeComment(designer, 'first');
  await designer.settled();
  await second.card('sender').click();
  await second.page.keyboard.press('Delete');
  const dialog = second.page.getByRole('dialog', { name: 'changed in another tab' });
  await expect(dialog.getByLabel('In the other tab')).toContainText('# first');
  await dialog.getByRole('button', { name: 'Go on with mine' }).click();
  await second.settled();
  const mine = await second.text();
  expect(mine).not.toContain('sender');

  await page.reload();
  await designer.settled();
  expect(await designer.text()).toBe(withComment('first'));
  const third = await secondTab(designer, 'test (conflict).at');
  expect(await third.text()).toBe(mine);
});

test('drafts go along with the copy that a conflict makes', async ({ designer, page }) => {
  await designer.openText(FLOW.replace('model: opus', 'model: opus\n outputs: { mark: good | poor }\n'));
  const second = await secondTab(designer, 'test.at');
  await page.getByRole('tab', { name: 'JSON' }).click();
  await expect(designer.editor).toContainText('"steps"');
  await typeComment(designer, 'no JSON');
  await designer.card('drafter').click();
  await designer.inspector.getByRole('button', { name: /^Edit output.* as JSON Schema/ }).click();
  await page.getByRole('dialog').getByRole('tabpanel').locator('.monaco-editor').click();
  await page.keyboard.type('?');
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  const drafts = page.getByRole('button', { name: '2 drafts' });
  await expect(drafts).toBeVisible();

  await typeComment(second, 'theirs');
  await second.settled();
  await designer.field('Description').fill('Mine');
  await expect(page.locator('.file-name')).toHaveText('test (conflict).at');
  await page.reload();
  await expect(drafts).toBeVisible();
});

test('a move in one tab does not undo typing in another, and a deletion is told', async ({ designer, page }) => {
  await designer.openText(FLOW);
  const second = await secondTab(designer, 'test.at');
  await typeComment(designer, 'first');
  await designer.settled();
  const { x, y } = await centre(second.card('sender'));
  await second.drag({ x, y }, { x: x + 60, y });
  await expect(second.editor).toContainText('# first');
  await second.settled();
  await page.reload();
  await designer.settled();
  expect(await designer.text()).toBe(withComment('first'));
  expect(await designer.positions()).toEqual(await second.positions());

  await fromMenu(page, 'File', 'recent documents');
  await page.getByRole('button', { name: 'Delete test.at' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(saveStatus(second.page)).toHaveText('Only in this tab');
  await second.page.getByRole('button', { name: 'Keep it again' }).click();
  await expect(saveStatus(second.page)).toHaveText('Kept in this browser');
});

freshTest(
  'full storage is announced with a download, and catches up once there is room',
  async ({ designer, page, context }) => {
    await page.goto('./');
    const session = await context.newCDPSession(page);
    const { origin } = new URL(page.url());
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
    await designer.openText(FLOW);
    await typeComment(designer, 'no room');
    const warning = page.getByRole('alert').filter({ hasText: 'storage is full or blocked' });
    expect(await designer.downloaded(() => warning.getByRole('button', { name: 'Download' }).click())).toBe(
      withComment('no room'),
    );

    await session.send('Storage.overrideQuotaForOrigin', { origin });
    await typeComment(designer, 'room');
    await expect(warning).toBeHidden();
    await designer.settled();
    expect(await (await secondTab(designer, 'test.at')).text()).toBe(withComment('no room # room'));
  },
);

freshTest('blocked storage is announced, the page works, and leaving it asks first', async ({ designer, page }) => {
  await page.addInitScript(() => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied for this document.', 'SecurityError');
        },
      });
  });
  await designer.openText(FLOW);
  await typeComment(designer, 'blocked');
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss().then(() => dialog.type()));
  await page.close({ runBeforeUnload: true });
  expect(await asked).toBe('beforeunload');
  const warning = page.getByRole('alert').filter({ hasText: 'storage is full or blocked' });
  expect(await designer.downloaded(() => warning.getByRole('button', { name: 'Download' }).click())).toBe(
    withComment('blocked'),
  );

  await fromMenu(page, 'File', 'recent documents');
  await openRecent(page, 'test.at');
  await expect(designer.editor).toContainText('# blocked');
});

test('a crash in one pane leaves the others and the text going', async ({ designer, page }) => {
  await designer.openText(FLOW);
  // The canvas needs it for each arrowhead.
  const mend = await page.evaluateHandle(() => {
    const { atan2 } = Math;
    Math.atan2 = () => {
      throw new Error('A fault in drawing');
    };
    return () => void (Math.atan2 = atan2);
  });
  await designer.goToLine(5);
  await page.keyboard.type(' [max 2]');
  const crashed = page.getByRole('alert').filter({ hasText: 'This pane stopped working' });
  await expect(crashed).toHaveCount(1);
  await typeComment(designer, 'still here');
  await expect(designer.inspector).toBeVisible();
  expect(await designer.text()).toBe(withComment('still here').replace('-> sender', '-> sender [max 2]'));

  await mend.evaluate((restore) => restore());
  await crashed.getByRole('button', { name: 'Try again' }).click();
  await expect(designer.card('sender')).toBeVisible();
});
