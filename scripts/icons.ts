// Draws the PNG icons in public/ from icon.svg. Run it after changing that file.
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { chromiumPath } from '../e2e/support/tools.ts';

const rounded = readFileSync('public/icon.svg', 'utf8');
/** For systems that cut their own shape. The orbit lies within the circle that they all leave. */
const square = rounded.replace(/ rx="\d+"/, '');

const browser = await chromium.launch({ executablePath: chromiumPath() });
for (const [name, size, svg] of [
  ['icon-192', 192, rounded],
  ['icon-512', 512, rounded],
  ['icon-maskable', 512, square],
  ['apple-touch-icon', 180, square],
] as const) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 0; display: grid">${svg}</body>`);
  await page.screenshot({ path: `public/${name}.png`, omitBackground: true });
}
await browser.close();
