// Runs as a process of its own, so that a hostile PDF can stall or crash nothing but this.
// Arguments: the PDF's path, the most characters wanted, the most bytes of memory and milliseconds.
import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { getDocumentProxy } from 'unpdf';

const [path = '', ...limits] = process.argv.slice(2);
const [maxCharacters = 0, maxMemory, maxMs] = limits.map(Number);

// A heap limit misses buffers, and a timer on this thread would wait for the parser.
new Worker(
  `setInterval(() => {
    const over = process.memoryUsage.rss() > ${maxMemory} || process.uptime() * 1000 > ${maxMs};
    if (over) process.kill(process.pid, 'SIGKILL');
  }, 20)`,
  { eval: true, execArgv: [] },
).unref();

const pdf = await getDocumentProxy(new Uint8Array(await readFile(path)), { verbosity: 0 });
for (let number = 1, written = 0; number <= pdf.numPages && written < maxCharacters; number++) {
  const { items } = await (await pdf.getPage(number)).getTextContent();
  const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''));
  // Page by page, so that what was read before a limit struck is kept.
  const page = `${text.join('')}\n`;
  await new Promise((resolve) => process.stdout.write(page, resolve));
  written += page.length;
}
