import { Administrator, adminSecretOf } from './support/administrator.ts';
import { expect, test } from './support/fixtures.ts';
import { expectSound } from './support/soundness.ts';

test('a personal link names its person, and Back, reload and an old tab do no harm', async ({
  page,
  server,
}) => {
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const status = page.getByRole('status');
  await page.goto(`${server.url}/admin#secret=${adminSecretOf(server)}`);
  await page.getByRole('link', { name: 'Staff' }).click();
  await page.getByLabel('Name', { exact: true }).fill('Mei Lin');
  await page.getByRole('radio', { name: 'Administrator' }).check();
  await expectSound(page);
  await press('Add and make their link');
  const link = await page.getByText('#secret=').textContent();
  await page.reload();
  await expect(page.getByText('#secret=')).toHaveText(link!);

  await page.goto(link!);
  await expect(page.getByRole('banner')).toContainText('Mei Lin');
  expect(page.url()).toBe(`${server.url}/admin`);

  await page.getByRole('link', { name: 'Who may publish', exact: true }).click();
  // It is the page's script that knows the form again after Back.
  await page.waitForURL('**/admin/admission');
  for (const again of [false, true]) {
    if (again) await page.goBack();
    await page.getByLabel('Who is it for?').fill('Students');
    await press('Make a link');
    await expect(status).toContainText('Made an invitation link');
  }
  await expect(page.getByText('#invitation=')).toHaveCount(1);

  const operator = await Administrator.signIn(server);
  await operator.post('/admission', { admission: 'open', review: 'true' });
  await page.getByRole('radio', { name: 'On approval' }).check();
  await press('Save');
  await expect(page.getByRole('alert')).toContainText('The operator, just now');
  await expectSound(page);
  await press('Save');
  await expect(status).toHaveText('Set who may publish: on approval, with review.');
});
