import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { pdfFile } from './support/papers.ts';
import { expectSound } from './support/soundness.ts';

test.use({ locale: 'zh-CN' });

test('a first run follows the browser into Chinese, and the switch holds in the portal too', async ({
  page,
  server,
}) => {
  const author = await new Author(page, server.url).open();
  const root = page.locator('html');
  await page.getByLabel('您的姓名').fill('王小明');
  await page.getByLabel('电子邮箱').fill('wang@example.org');
  await expect(root).toHaveAttribute('lang', 'zh-Hans');
  await expectSound(page);
  await author.press('创建个人文库');
  await expect(page.getByText('在线', { exact: true })).toBeVisible();

  await page.getByLabel('添加文件').setInputFiles(await pdfFile('paper.pdf'));
  await page.getByLabel('标题').fill('行星运动三定律');
  await page.getByLabel('日期').fill('2024-03-18');
  await page.getByLabel('语言').selectOption('中文');
  await expectSound(page);
  await author.press('发布');
  await expect(page.getByText('可以放心关闭')).toBeVisible();
  await expect(page.getByText('期刊论文 · 2024年3月18日')).toBeVisible();
  await expectSound(page);
  expect(await server.titles()).toEqual(['行星运动三定律']);

  await author.press('English');
  await expect(page.getByText('Article · March 18, 2024')).toBeVisible();
  await page.reload();
  await expect(author.safeToClose).toBeVisible();
  await expect(root).toHaveAttribute('lang', 'en');
  await page.goto(server.url);
  await expect(root).toHaveAttribute('lang', 'en');
});
